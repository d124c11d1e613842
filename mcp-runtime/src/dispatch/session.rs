//! What is remembered of a client between its frames.
//!
//! For a stateless client that is only which of its requests still run.

use std::{
    collections::HashMap,
    sync::{
        Arc, OnceLock, Weak,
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

use super::{Call, Link};
use crate::{Error, ErrorKind, Identity, caller::Client, changes::Subscription};

/// What a client gave in answer to a request of the server's.
pub(crate) type Answer = Result<Value, ErrorObject>;

/// A running request. Dropping the sender cancels it.
type Handle = (Weak<Call>, oneshot::Sender<()>);

#[derive(Default)]
pub(crate) struct Session {
    /// What `initialize` settled.
    client: Mutex<Option<Arc<Client>>>,
    /// Requests that are waiting for something.
    running: Mutex<HashMap<RequestId, Handle>>,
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

    pub(super) fn is_running(&self, id: &RequestId) -> bool {
        self.running.lock().contains_key(id)
    }

    /// Makes `call` one that can be cancelled.
    pub(super) fn register(&self, call: &Arc<Call>) -> Running {
        let (alive, cancelled) = oneshot::channel();
        self.running.lock().insert(call.id.clone(), (Arc::downgrade(call), alive));
        Running { call: Arc::clone(call), cancelled }
    }

    /// False if no such request is running.
    pub(super) fn cancel(&self, id: &RequestId) -> bool {
        let cancelled = self.running.lock().remove(id);
        cancelled.and_then(|(call, _)| call.upgrade()).inspect(|call| call.end()).is_some()
    }

    #[cfg(feature = "http")]
    pub(crate) fn cancel_all(&self) {
        let cancelled = std::mem::take(&mut *self.running.lock());
        cancelled.values().filter_map(|(call, _)| call.upgrade()).for_each(|call| call.end());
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

/// A request's entry among the running ones. It goes when this is dropped.
pub(super) struct Running {
    call: Arc<Call>,
    cancelled: oneshot::Receiver<()>,
}

impl Running {
    /// What `work` gives, unless the client cancels first. If the server stops waiting, an error says so.
    pub(super) async fn unless_cancelled<T>(
        mut self,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Option<Result<T, Error>> {
        let outcome = tokio::select! {
            biased;
            _ = &mut self.cancelled => return None,
            outcome = work => outcome,
            () = self.call.link.gate.abandoned.cancelled() => Err(Error::new(ErrorKind::TimedOut, "The server closed before this request finished. Check whether it took effect.")),
        };
        self.leave().then_some(outcome)
    }

    /// False if the entry was gone. By then its id may belong to a newer request.
    fn leave(&self) -> bool {
        let mut running = self.call.link.session.running.lock();
        let is_ours = |(call, _): &Handle| call.as_ptr() == Arc::as_ptr(&self.call);
        running.get(&self.call.id).is_some_and(is_ours) && running.remove(&self.call.id).is_some()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.call.end();
        self.leave();
    }
}
