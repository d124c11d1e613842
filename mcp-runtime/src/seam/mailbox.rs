//! The change notifications that are due to one subscriber.
//!
//! Whoever changes something only marks each subscriber's mailbox, where repeats merge. So that never waits, and a
//! slow subscriber costs a bounded amount of memory.

use std::{collections::BTreeMap, sync::Arc};

use mcp_protocol::JsonObject;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::Identity;

/// A notification that is due.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Notice {
    pub(crate) method: &'static str,
    /// The parameter that names the item, if the topic has items.
    pub(crate) key: Option<&'static str>,
    pub(crate) item: String,
}

impl Notice {
    pub(crate) fn params(&self) -> JsonObject {
        let mut params = JsonObject::new();
        if let Some(key) = self.key {
            params.insert(key.to_owned(), self.item.as_str().into());
        }
        params
    }
}

/// A notification's parameters, where they say more than which item has changed.
pub(super) type Payload = Option<Arc<JsonObject>>;

/// Each notice is in it once, however often it was posted, and with the latest payload.
pub(crate) struct Mailbox {
    identity: Mutex<Identity>,
    due: Mutex<BTreeMap<Notice, Payload>>,
    posted: Notify,
}

impl Mailbox {
    pub(crate) fn new(identity: Identity) -> Self {
        Self { identity: Mutex::new(identity), due: Mutex::default(), posted: Notify::new() }
    }

    pub(crate) fn identity(&self) -> Identity {
        self.identity.lock().clone()
    }

    #[cfg(feature = "http")]
    pub(crate) fn set_identity(&self, identity: &Identity) {
        self.identity.lock().clone_from(identity);
    }

    pub(super) fn post(&self, notice: Notice, payload: Payload) {
        self.due.lock().insert(notice, payload);
        self.posted.notify_one();
    }

    pub(crate) fn withdraw(&self, notice: &Notice) {
        self.due.lock().remove(notice);
    }

    /// Each notification that is due, as its method and its parameters.
    pub(crate) fn take_all(&self) -> impl Iterator<Item = (&'static str, JsonObject)> + use<> {
        let due = std::mem::take(&mut *self.due.lock());
        due.into_iter().map(|(notice, payload)| match payload {
            Some(params) => (notice.method, Arc::unwrap_or_clone(params)),
            None => (notice.method, notice.params()),
        })
    }

    /// Waits for a post, unless there was one since the last wait.
    pub(crate) async fn posted(&self) {
        self.posted.notified().await;
    }
}
