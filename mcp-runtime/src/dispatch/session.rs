//! What is remembered of a client between its frames.
//!
//! For a stateless client that is only which of its requests still run.

use std::{
    collections::HashMap,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use mcp_protocol::{
    Revision,
    jsonrpc::{ErrorObject, RequestId, Response},
    reporting::LogLevel,
};
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::oneshot;

use super::{Link, running::RunningRequests};
use crate::{Identity, caller::Client, changes::Subscription};

/// What a client gave in answer to a request of the server's.
pub(crate) type Answer = Result<Value, ErrorObject>;

#[derive(Default)]
pub(crate) struct Session {
    /// What `initialize` settled.
    client: Mutex<Option<Arc<Client>>>,
    pub(crate) running: Arc<RunningRequests>,
    /// Requests of the server's own that await an answer.
    asked: Mutex<HashMap<RequestId, oneshot::Sender<Answer>>>,
    last_asked: AtomicU64,
    subscription: OnceLock<Subscription>,
}

impl Session {
    /// Starts the handshake era, in which a client hears of every changed list unasked.
    pub(super) fn begin(&self, link: &Link, client: Arc<Client>) {
        *self.client.lock() = Some(client);
        self.subscription(&link.identity).join_lists(&link.server.0.topics);
    }

    pub(crate) fn client(&self) -> Option<Arc<Client>> {
        self.client.lock().clone()
    }

    /// The revision for a frame that names none.
    pub(crate) fn revision(&self) -> Revision {
        self.client.lock().as_ref().map_or(Revision::LATEST, |client| client.revision)
    }

    pub(super) fn set_log_level(&self, level: LogLevel) {
        if let Some(client) = &mut *self.client.lock() {
            Arc::make_mut(client).log_level = Some(level);
        }
    }

    pub(crate) fn subscription(&self, identity: &Identity) -> &Subscription {
        self.subscription.get_or_init(|| Subscription::new(identity.clone()))
    }

    /// An id for a request of the server's, and where its answer will arrive.
    pub(crate) fn expect_answer(&self) -> (RequestId, oneshot::Receiver<Answer>) {
        // Each side numbers its own requests; the prefix is for whoever reads the wire.
        let number = self.last_asked.fetch_add(1, Ordering::Relaxed) + 1;
        let id = RequestId::String(format!("ask-{number}"));
        let (sender, receiver) = oneshot::channel();
        self.asked.lock().insert(id.clone(), sender);
        (id, receiver)
    }

    /// Stops waiting for an answer. False if it had come.
    pub(crate) fn forget_question(&self, id: &RequestId) -> bool {
        self.asked.lock().remove(id).is_some()
    }

    pub(super) fn hear_answer(&self, answer: &Response<'_>) {
        if let Some(waiting) = answer.id.as_ref().and_then(|id| self.asked.lock().remove(id)) {
            let outcome = answer.outcome.clone().map(|raw| raw.decode().unwrap_or_default());
            // The request that asked may just have been cancelled.
            let _ = waiting.send(outcome);
        }
    }
}
