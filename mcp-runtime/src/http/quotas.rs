//! Each caller's quota, kept from one HTTP request to the next.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{Identity, Limits, connection::Quota};

pub(super) struct Quotas {
    limits: Limits,
    /// Those who have no identity cannot be told apart, so they share one.
    anonymous: Arc<Quota>,
    by_subject: Mutex<HashMap<String, Arc<Quota>>>,
}

impl Quotas {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            anonymous: Arc::new(Quota::local(limits)),
            by_subject: Mutex::default(),
        }
    }

    pub(super) fn of(&self, identity: &Identity) -> Arc<Quota> {
        let Some(subject) = identity.subject() else { return Arc::clone(&self.anonymous) };
        let mut by_subject = self.by_subject.lock();
        if let Some(quota) = by_subject.get(subject) {
            return Arc::clone(quota);
        }
        // Before the table grows, those who have left are dropped from it.
        if by_subject.len() == by_subject.capacity() {
            by_subject.retain(|_, quota| Arc::strong_count(quota) > 1 || !quota.is_idle());
            let kept = by_subject.len();
            by_subject.reserve(kept);
        }
        let quota = Arc::new(Quota::signed_in(&self.limits));
        by_subject.insert(subject.to_owned(), Arc::clone(&quota));
        quota
    }
}
