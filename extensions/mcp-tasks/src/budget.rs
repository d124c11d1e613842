//! The bounds on the handlers that run as tasks in this process, and on what they hold.
//!
//! The store cannot keep these: it may be shared, and an action goes on after its task is cancelled and gone.

use std::{collections::HashMap, sync::Arc};

use mcp_runtime::{Error, ErrorKind, Identity};
use parking_lot::Mutex;

const MAX_FOR_ONE_CALLER: Usage = Usage { handlers: 100, bytes: 32 << 20 };
const MAX_FOR_ALL: Usage = Usage { handlers: 10_000, bytes: 256 << 20 };

#[derive(Default)]
pub(crate) struct Budget {
    by_owner: HashMap<Option<String>, Usage>,
    total: Usage,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    handlers: usize,
    /// Of their requests, and of the answers to their questions.
    bytes: usize,
}

/// One handler's share of the budget, until this is dropped.
pub(crate) struct Permit {
    budget: Arc<Mutex<Budget>>,
    owner: Option<String>,
    held: Mutex<Usage>,
}

impl Permit {
    pub(crate) fn acquire(
        budget: &Arc<Mutex<Budget>>,
        owner: &Identity,
        bytes: usize,
    ) -> Result<Self, Error> {
        let owner = owner.subject().map(str::to_owned);
        let permit = Self { budget: Arc::clone(budget), owner, held: Mutex::default() };
        permit.take(Usage { handlers: 1, bytes })?;
        Ok(permit)
    }

    pub(crate) fn grow(&self, bytes: usize) -> Result<(), Error> {
        self.take(Usage { handlers: 0, bytes })
    }

    fn take(&self, more: Usage) -> Result<(), Error> {
        let mut budget = self.budget.lock();
        let own = budget.by_owner.get(&self.owner).copied().unwrap_or_default().plus(more);
        let total = budget.total.plus(more);
        own.ensure_within(MAX_FOR_ONE_CALLER, "for one caller")?;
        total.ensure_within(MAX_FOR_ALL, "on this server")?;

        budget.by_owner.insert(self.owner.clone(), own);
        budget.total = total;
        let mut held = self.held.lock();
        *held = held.plus(more);
        Ok(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let held = *self.held.get_mut();
        let mut budget = self.budget.lock();
        budget.total = budget.total.minus(held);
        let own = budget.by_owner.remove(&self.owner).unwrap_or_default().minus(held);
        if own.handlers > 0 {
            budget.by_owner.insert(self.owner.take(), own);
        }
    }
}

impl Usage {
    fn plus(self, other: Self) -> Self {
        Self { handlers: self.handlers + other.handlers, bytes: self.bytes + other.bytes }
    }

    fn minus(self, other: Self) -> Self {
        Self { handlers: self.handlers - other.handlers, bytes: self.bytes - other.bytes }
    }

    fn ensure_within(self, max: Self, whose: &str) -> Result<(), Error> {
        if self.handlers <= max.handlers && self.bytes <= max.bytes {
            return Ok(());
        }
        let Self { handlers, bytes } = max;
        let limit = format!("{handlers} running tasks {whose}, which hold {bytes} bytes together");
        Err(Error::new(ErrorKind::Busy, format!("That is past the limit of {limit}.")))
    }
}
