//! The store that keeps tasks in this process's memory, within limits.

use std::collections::{BTreeSet, HashMap};

use mcp_runtime::{Error, ErrorKind, async_trait};
use parking_lot::{Mutex, MutexGuard};
use tokio::time::Instant;

use crate::{TaskRecord, TaskStore};

/// Growth this small is bounded by the count of tasks and of their steps. So a task can always end, if only by failing.
const SMALL_RECORD_BYTES: usize = 8 << 10;

/// Tasks in memory. They end with the process.
///
/// A write that is past a limit makes room among its own caller's finished tasks, the oldest first, and never among
/// another's.
#[derive(Debug, Default)]
pub struct MemoryStore {
    limits: MemoryLimits,
    table: Mutex<Table>,
}

/// The bounds of a [`MemoryStore`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryLimits {
    /// Tasks of one caller.
    pub tasks_per_caller: usize,
    /// The [size](TaskRecord::size) of those together, their results included.
    pub bytes_per_caller: usize,
    /// Tasks of all callers.
    pub tasks: usize,
    /// The size of those together.
    pub bytes: usize,
}

impl Default for MemoryLimits {
    fn default() -> Self {
        Self { tasks_per_caller: 100, bytes_per_caller: 16 << 20, tasks: 10_000, bytes: 256 << 20 }
    }
}

#[derive(Debug, Default)]
struct Table {
    by_id: HashMap<String, Entry>,
    by_expiry: BTreeSet<(Instant, String)>,
    by_owner: HashMap<Option<String>, Usage>,
    bytes: usize,
}

#[derive(Debug)]
struct Entry {
    record: TaskRecord,
    size: usize,
    expires: Instant,
}

#[derive(Debug, Default)]
struct Usage {
    /// The one that changed longest ago first.
    ids: Vec<String>,
    bytes: usize,
}

/// What the table would hold after a write.
struct Totals {
    own_tasks: usize,
    own_bytes: usize,
    tasks: usize,
    bytes: usize,
}

impl MemoryStore {
    /// Changes some of its limits.
    #[must_use]
    pub fn limits(mut self, change: impl FnOnce(&mut MemoryLimits)) -> Self {
        change(&mut self.limits);
        self
    }

    fn without_expired(&self) -> MutexGuard<'_, Table> {
        let mut table = self.table.lock();
        while let Some((expires, id)) = table.by_expiry.first().cloned()
            && expires <= Instant::now()
        {
            table.remove(&id);
        }
        table
    }

    /// Makes room for `record` to add `more_tasks` and `more_bytes`. A write that is refused costs no other task.
    fn make_room(
        &self,
        table: &mut Table,
        record: &TaskRecord,
        more_tasks: usize,
        more_bytes: usize,
    ) -> Result<(), Error> {
        let owner = record.owner().map(str::to_owned);
        let no_usage = Usage::default();
        let usage = table.by_owner.get(&owner).unwrap_or(&no_usage);
        let mut totals = Totals {
            own_tasks: usage.ids.len() + more_tasks,
            own_bytes: usage.bytes + more_bytes,
            tasks: table.by_id.len() + more_tasks,
            bytes: table.bytes + more_bytes,
        };
        let own_entries = usage.ids.iter().filter_map(|id| table.by_id.get(id));
        let mut finished = own_entries.filter(|entry| entry.record.task().status.is_final());

        let mut evicted = Vec::new();
        while let Some(limit) = self.limit_passed(&totals, more_bytes <= SMALL_RECORD_BYTES) {
            let Some(entry) = finished.next() else {
                return Err(Error::new(
                    ErrorKind::Busy,
                    format!("That is past the limit of {limit}."),
                ));
            };
            totals.own_tasks -= 1;
            totals.own_bytes -= entry.size;
            totals.tasks -= 1;
            totals.bytes -= entry.size;
            evicted.push(entry.record.id().to_owned());
        }
        for id in evicted {
            table.remove(&id);
        }
        Ok(())
    }

    fn limit_passed(&self, totals: &Totals, is_small: bool) -> Option<String> {
        let MemoryLimits { tasks_per_caller, bytes_per_caller, tasks, bytes } = self.limits;
        if totals.own_tasks > tasks_per_caller {
            Some(format!("{tasks_per_caller} unfinished tasks for one caller"))
        } else if totals.tasks > tasks {
            Some(format!("{tasks} tasks on this server"))
        } else if !is_small && totals.own_bytes > bytes_per_caller {
            Some(format!("{bytes_per_caller} bytes in one caller's tasks"))
        } else if !is_small && totals.bytes > bytes {
            Some(format!("{bytes} bytes in this server's tasks"))
        } else {
            None
        }
    }
}

#[async_trait]
impl TaskStore for MemoryStore {
    async fn insert(&self, record: TaskRecord) -> Result<(), Error> {
        let size = record.size();
        let mut table = self.without_expired();
        self.make_room(&mut table, &record, 1, size)?;
        let expires = Instant::now() + record.time_left();
        table.insert(Entry { record, size, expires });
        Ok(())
    }

    async fn get(&self, id: &str) -> Result<Option<TaskRecord>, Error> {
        Ok(self.without_expired().by_id.get(id).map(|entry| entry.record.clone()))
    }

    async fn replace(&self, record: TaskRecord) -> Result<bool, Error> {
        let size = record.size();
        let mut table = self.without_expired();
        let Some(old) = table.by_id.get(record.id()) else { return Ok(false) };
        if old.record.version() + 1 != record.version() {
            return Ok(false);
        }
        let expires = old.expires;
        let growth = size.saturating_sub(old.size);
        self.make_room(&mut table, &record, 0, growth)?;
        table.remove(record.id());
        table.insert(Entry { record, size, expires });
        Ok(true)
    }

    async fn remove(&self, id: &str) -> Result<(), Error> {
        self.table.lock().remove(id);
        Ok(())
    }
}

impl Table {
    fn insert(&mut self, entry: Entry) {
        let id = entry.record.id().to_owned();
        let usage = self.by_owner.entry(entry.record.owner().map(str::to_owned)).or_default();
        usage.ids.push(id.clone());
        usage.bytes += entry.size;
        self.bytes += entry.size;
        self.by_expiry.insert((entry.expires, id.clone()));
        self.by_id.insert(id, entry);
    }

    fn remove(&mut self, id: &str) {
        let Some(entry) = self.by_id.remove(id) else { return };
        self.by_expiry.remove(&(entry.expires, id.to_owned()));
        self.bytes -= entry.size;
        let owner = entry.record.owner().map(str::to_owned);
        let Some(usage) = self.by_owner.get_mut(&owner) else { return };
        usage.ids.retain(|other| other != id);
        usage.bytes -= entry.size;
        if usage.ids.is_empty() {
            self.by_owner.remove(&owner);
        }
    }
}
