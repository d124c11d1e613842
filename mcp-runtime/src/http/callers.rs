//! Each caller, kept from one HTTP request to the next.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{
    Identity, Limits,
    dispatch::{Allowance, Visitor},
};

pub(super) struct Callers {
    /// Those who have no identity cannot be told apart, so they share one.
    anonymous: Arc<Visitor>,
    signed_in: Mutex<HashMap<String, Arc<Visitor>>>,
}

impl Callers {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { anonymous: Visitor::new(Allowance::local(limits)), signed_in: Mutex::default() }
    }

    pub(super) fn visitor(&self, identity: &Identity, limits: &Limits) -> Arc<Visitor> {
        let Some(subject) = identity.subject() else { return Arc::clone(&self.anonymous) };
        let mut known = self.signed_in.lock();
        if let Some(visitor) = known.get(subject) {
            return Arc::clone(visitor);
        }
        // Before the table grows, those who have left are dropped from it.
        if known.len() == known.capacity() {
            known.retain(|_, it| Arc::strong_count(it) > 1 || !it.allowance.is_rested());
            let kept = known.len();
            known.reserve(kept);
        }
        let visitor = Visitor::new(Allowance::signed_in(limits));
        known.insert(subject.to_owned(), Arc::clone(&visitor));
        visitor
    }
}
