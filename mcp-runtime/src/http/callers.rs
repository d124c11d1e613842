//! Each caller's allowance, kept from one HTTP request to the next.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{Identity, Limits, dispatch::Allowance};

pub(super) struct Callers {
    /// Those who have no identity cannot be told apart, so they share one.
    anonymous: Arc<Allowance>,
    signed_in: Mutex<HashMap<String, Arc<Allowance>>>,
}

impl Callers {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { anonymous: Arc::new(Allowance::local(limits)), signed_in: Mutex::default() }
    }

    pub(super) fn allowance(&self, identity: &Identity, limits: &Limits) -> Arc<Allowance> {
        let Some(subject) = identity.subject() else { return Arc::clone(&self.anonymous) };
        let mut known = self.signed_in.lock();
        if let Some(allowance) = known.get(subject) {
            return Arc::clone(allowance);
        }
        // Before the table grows, those who have left are dropped from it.
        if known.len() == known.capacity() {
            known.retain(|_, it| Arc::strong_count(it) > 1 || !it.is_rested());
            let kept = known.len();
            known.reserve(kept);
        }
        let allowance = Arc::new(Allowance::signed_in(limits));
        known.insert(subject.to_owned(), Arc::clone(&allowance));
        allowance
    }
}
