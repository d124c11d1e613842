//! What is kept of a caller from one request to the next, though they have no session.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Allowance;
use crate::caller::Client;

pub(crate) struct Visitor {
    pub(crate) allowance: Allowance,
    /// The last `_meta` that was no more than an introduction, and what it decoded to.
    last_meta: Mutex<Option<(String, Arc<Client>)>>,
}

impl Visitor {
    pub(crate) fn new(allowance: Allowance) -> Arc<Self> {
        Arc::new(Self { allowance, last_meta: Mutex::default() })
    }

    pub(super) fn remember(&self, meta: &str, client: &Arc<Client>) {
        *self.last_meta.lock() = Some((meta.to_owned(), Arc::clone(client)));
    }

    pub(super) fn recall(&self, meta: &str) -> Option<Arc<Client>> {
        self.last_meta
            .lock()
            .as_ref()
            .filter(|(last, _)| last == meta)
            .map(|(_, client)| Arc::clone(client))
    }
}
