//! What the host remembers of a session in the handshake era. `session.rs` acts on it.

use std::collections::HashMap;

use mcp_protocol::{Capabilities, subscriptions::Keyed};
use parking_lot::Mutex;
use tokio::sync::watch;

#[derive(Default)]
pub(crate) struct SessionState {
    pub(crate) server_capabilities: Mutex<Capabilities>,
    /// It stays locked during a renewal, so that requests which lose a session together renew it
    /// once.
    pub(crate) is_lost: tokio::sync::Mutex<bool>,
    /// How often the session has been renewed. Each time, changes may have been missed.
    pub(crate) generation: watch::Sender<u64>,
    /// How many watches there are of each item. A session has one subscription for them all.
    watch_counts: Mutex<HashMap<(Keyed, String), usize>>,
}

impl SessionState {
    pub(crate) fn add_watch(&self, keyed: Keyed, item: &str) {
        *self.watch_counts.lock().entry((keyed, item.to_owned())).or_default() += 1;
    }

    pub(crate) fn remove_watch(&self, keyed: Keyed, item: &str) {
        if let Some(count) = self.watch_counts.lock().get_mut(&(keyed, item.to_owned())) {
            *count -= 1;
        }
    }

    /// Forgets an item that nobody watches any more. Returns whether it was one.
    pub(crate) fn forget_if_unwatched(&self, keyed: Keyed, item: &str) -> bool {
        let key = (keyed, item.to_owned());
        let mut watch_counts = self.watch_counts.lock();
        let is_unwatched = watch_counts.get(&key) == Some(&0);
        if is_unwatched {
            watch_counts.remove(&key);
        }
        is_unwatched
    }

    pub(crate) fn watched_items(&self) -> Vec<(Keyed, String)> {
        self.watch_counts.lock().keys().cloned().collect()
    }
}
