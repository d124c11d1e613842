//! Reading and changing tasks in their store, and telling those who wait for a change.
//!
//! The store is the one truth, and another replica may write to it. So every change is a compare-and-swap, and whoever
//! waits also looks again from time to time.

use std::{
    collections::HashMap,
    sync::{Arc, Weak, atomic::AtomicBool},
    time::Duration,
};

use mcp_runtime::{Error, Identity, PayloadTopic};
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::{TaskChanged, TaskRecord, TaskStore};

/// How often a change is tried again after another replica's has come first.
const MAX_ATTEMPTS: usize = 16;
/// How long it takes at most until a change by another replica is seen.
const RECHECK_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct Tracker {
    pub(crate) store: Box<dyn TaskStore>,
    pub(crate) subscribers: PayloadTopic<TaskChanged>,
    /// Whether any server answers `tasks/get` from this store.
    pub(crate) is_mounted: AtomicBool,
    /// For the tasks that something in this process is changing or waiting for.
    signals: Mutex<HashMap<String, Weak<Signal>>>,
}

#[derive(Default)]
struct Signal {
    /// Held from reading a task to telling subscribers, so that they never hear an older state last.
    turn: tokio::sync::Mutex<()>,
    changed: Notify,
    /// Whether this process has ended the task.
    has_ended: watch::Sender<bool>,
}

impl Tracker {
    pub(crate) fn new(store: impl TaskStore) -> Self {
        Self {
            store: Box::new(store),
            subscribers: PayloadTopic::new(TaskChanged),
            is_mounted: AtomicBool::new(false),
            signals: Mutex::default(),
        }
    }

    pub(crate) async fn get(&self, id: &str) -> Result<Option<TaskRecord>, Error> {
        let record = self.store.get(id).await?;
        Ok(record.filter(|record| !record.time_left().is_zero()))
    }

    /// The task `id` of `identity`. One that has expired, or is another caller's, looks like one that never was.
    pub(crate) async fn find(&self, id: &str, identity: &Identity) -> Result<TaskRecord, Error> {
        let record = self.get(id).await?.filter(|record| record.belongs_to(identity));
        record.ok_or_else(|| Error::invalid_argument("There is no such task, or it has expired."))
    }

    /// Applies `change` to a task that has not ended. None if it has, or is gone.
    pub(crate) async fn change(
        &self,
        id: &str,
        change: impl Fn(&mut TaskRecord),
    ) -> Result<Option<TaskRecord>, Error> {
        let signal = self.signal(id);
        let _turn = signal.turn.lock().await;
        for _ in 0..MAX_ATTEMPTS {
            let Some(before) = self.get(id).await? else { return Ok(None) };
            if before.task.status.is_final() {
                return Ok(None);
            }
            let mut record = before.clone();
            change(&mut record);
            if record == before {
                return Ok(Some(record));
            }
            record.next_version();
            if self.store.replace(record.clone()).await? {
                signal.has_ended.send_replace(record.task.status.is_final());
                signal.changed.notify_waiters();
                self.tell_subscribers(&record)?;
                return Ok(Some(record));
            }
        }
        Err(Error::internal(format_args!(
            "the store refused {MAX_ATTEMPTS} changes of a task in a row"
        )))
    }

    /// Sends subscribers the task as it is now.
    pub(crate) async fn announce(&self, id: &str) -> Result<(), Error> {
        let signal = self.signal(id);
        let _turn = signal.turn.lock().await;
        signal.changed.notify_waiters();
        match self.get(id).await? {
            Some(record) => self.tell_subscribers(&record),
            None => Ok(()),
        }
    }

    /// Waits until the task has ended or is gone. If this process ends it, that is seen without a trip to the store.
    pub(crate) async fn wait_until_ended(&self, id: &str) {
        let signal = self.signal(id);
        let mut has_ended = signal.has_ended.subscribe();
        tokio::select! {
            biased;
            _ = has_ended.wait_for(|has_ended| *has_ended) => {}
            _ = self.wait_until(id, |record| record.task.status.is_final()) => {}
        }
    }

    /// Waits until `is_reached` is true of the task. None if it is gone first.
    pub(crate) async fn wait_until(
        &self,
        id: &str,
        is_reached: impl Fn(&TaskRecord) -> bool,
    ) -> Option<TaskRecord> {
        let signal = self.signal(id);
        loop {
            let changed = signal.changed.notified();
            match self.get(id).await {
                Ok(None) => return None,
                Ok(Some(record)) if is_reached(&record) => return Some(record),
                // A store that is down for a moment ends no task.
                Ok(Some(_)) | Err(_) => {}
            }
            let _ = tokio::time::timeout(RECHECK_INTERVAL, changed).await;
        }
    }

    fn tell_subscribers(&self, record: &TaskRecord) -> Result<(), Error> {
        self.subscribers.send(record.id(), record.task(), |identity| record.belongs_to(identity))
    }

    fn signal(&self, id: &str) -> Arc<Signal> {
        let mut signals = self.signals.lock();
        if let Some(signal) = signals.get(id).and_then(Weak::upgrade) {
            return signal;
        }
        // Before the table grows, those that nobody holds are dropped from it.
        if signals.len() == signals.capacity() {
            signals.retain(|_, signal| signal.strong_count() > 0);
            let kept = signals.len();
            signals.reserve(kept);
        }
        let signal = Arc::default();
        signals.insert(id.to_owned(), Arc::downgrade(&signal));
        signal
    }
}
