//! JSON-RPC with one server: sending requests and notifications, and waiting for responses.
//!
//! A [`Connection`] is the state that the host, its seats and its transport share. What the server
//! sends is sorted in `incoming.rs`.

mod server_requests;
mod session_state;

use std::{
    collections::HashMap,
    pin::pin,
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use mcp_protocol::{
    Feature, Method, Notification, Revision,
    jsonrpc::{RequestId, write},
    lifecycle::{Cancelled, Discover, Initialize},
    meta::{RequestFields, RequestMeta},
};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::{
    sync::{broadcast, oneshot},
    time::Instant,
};

use self::{server_requests::ServerRequests, session_state::SessionState};
use crate::{
    error::{Error, with_timeout},
    notices::Notice,
    options::{Direction, Options},
    questions::{ANSWER_TIMEOUT, Queues},
    transport::{Outbound, Transport},
};

/// How far a reader of notifications may fall behind before it loses the oldest.
const MAX_UNREAD_NOTICES: usize = 1024;

/// A request before it has an id. It can be sent more than once.
pub(crate) struct Request {
    pub(crate) method: String,
    pub(crate) params: Value,
    /// The parameter that says what it is about, which HTTP mirrors in the header `Mcp-Name`.
    pub(crate) subject: Option<String>,
    /// What goes beside its parameters: the answers to the server's questions, and their state.
    pub(crate) fields: RequestFields,
}

impl Request {
    pub(crate) fn new(method: &str, params: Value) -> Self {
        Self { method: method.to_owned(), params, subject: None, fields: RequestFields::default() }
    }
}

type Responder = oneshot::Sender<Result<Value, Error>>;

/// Whoever waits to hear from the server. Dropping this tells them all that it is gone.
struct Listeners {
    pending: HashMap<RequestId, Responder>,
    notices: broadcast::Sender<Notice>,
}

pub(crate) struct Connection {
    pub(crate) options: Options,
    pub(crate) questions: Queues,
    pub(crate) server_requests: ServerRequests,
    pub(crate) session: SessionState,
    transport: OnceLock<Box<dyn Transport>>,
    revision: Mutex<Revision>,
    next_id: AtomicU64,
    /// None once the connection has ended.
    listeners: Mutex<Option<Listeners>>,
}

impl Connection {
    /// `open_transport` is given the connection that incoming frames are for. That reference is
    /// weak, so the transport ends when the host and its seats are dropped.
    pub(crate) fn open(
        options: Options,
        open_transport: impl FnOnce(Weak<Self>) -> Result<Box<dyn Transport>, Error>,
    ) -> Result<Arc<Self>, Error> {
        let revision = options.pinned_revision.unwrap_or(Revision::LATEST);
        let listeners = Listeners {
            pending: HashMap::new(),
            notices: broadcast::Sender::new(MAX_UNREAD_NOTICES),
        };
        let connection = Arc::new(Self {
            options,
            questions: Queues::new(),
            server_requests: ServerRequests::default(),
            session: SessionState::default(),
            transport: OnceLock::new(),
            revision: Mutex::new(revision),
            next_id: AtomicU64::new(1),
            listeners: Mutex::new(Some(listeners)),
        });
        let transport = open_transport(Arc::downgrade(&connection))?;
        connection.transport.get_or_init(|| transport);
        Ok(connection)
    }

    pub(crate) fn revision(&self) -> Revision {
        *self.revision.lock()
    }

    pub(crate) fn set_revision(&self, revision: Revision) {
        *self.revision.lock() = revision;
    }

    /// Whether the revision is of the handshake era, and not of the stateless one.
    pub(crate) fn has_handshake(&self) -> bool {
        self.revision().has(Feature::Handshake)
    }

    pub(crate) fn next_id(&self) -> RequestId {
        self.next_id.fetch_add(1, Ordering::Relaxed).into()
    }

    /// One request and its response, within the timeout.
    pub(crate) async fn exchange(self: &Arc<Self>, request: &Request) -> Result<Value, Error> {
        let timeout = self.options.timeout;
        let started = Instant::now();
        let mut response = pin!(self.exchange_untimed(self.next_id(), request));
        loop {
            let finished_before = self.server_requests.finished_questions();
            if let Ok(outcome) = tokio::time::timeout(timeout, &mut response).await {
                return outcome;
            }
            // In the handshake era a request stays open while its questions are answered.
            let was_asking = self.server_requests.was_busy_since(finished_before);
            if !was_asking || started.elapsed() >= ANSWER_TIMEOUT {
                return Err(Error::Timeout(timeout));
            }
        }
    }

    /// One request and its response, however long that takes. Dropping the future cancels it.
    pub(crate) async fn exchange_untimed(
        self: &Arc<Self>,
        id: RequestId,
        request: &Request,
    ) -> Result<Value, Error> {
        let mut response = self.add_pending(id.clone())?;
        let _cancel = CancelOnDrop { connection: self, id: &id, method: &request.method };

        let mut fields = request.fields.clone();
        fields.meta = self.meta(&id);
        let params = json!(write::Merged { first: &request.params, second: fields });
        let message = json!(write::Call { id: Some(&id), method: &request.method, params });

        // Over HTTP, sending lasts until the server ends its stream, so the response may be first.
        let sent = tokio::select! {
            biased;
            outcome = &mut response => return outcome.unwrap_or(Err(Error::Closed)),
            sent = self.send(message, request.subject.clone()) => sent,
        };
        if let Err(error) = sent {
            self.take_pending(&id);
            // The response may have come just before the stream ended.
            return response.try_recv().unwrap_or(Err(error));
        }
        response.await.unwrap_or(Err(Error::Closed))
    }

    /// A request's `_meta`. With no handshake, it is how the server learns who is calling.
    fn meta(&self, id: &RequestId) -> Option<RequestMeta> {
        let revision = self.revision();
        let mut meta = RequestMeta::default();
        if self.options.wants_progress {
            meta.progress_token = Some(id.clone());
        }
        if !revision.has(Feature::Handshake) {
            meta.protocol_version = Some(revision.to_string());
            meta.client_info = Some(self.options.info.clone());
            meta.client_capabilities = Some(self.options.capabilities.clone());
            meta.log_level = self.options.log_level;
        }
        if meta == RequestMeta::default() { None } else { Some(meta) }
    }

    pub(crate) async fn notify(&self, method: &str, params: &impl Serialize) -> Result<(), Error> {
        let message = json!(write::Call { id: None, method, params });
        with_timeout(self.options.timeout, self.send(message, None)).await
    }

    pub(crate) async fn send(&self, message: Value, subject: Option<String>) -> Result<(), Error> {
        let outbound = Outbound { message, subject, revision: self.revision() };
        self.transport()?.send(outbound).await
    }

    pub(crate) fn transport(&self) -> Result<&dyn Transport, Error> {
        self.transport.get().map(Box::as_ref).ok_or(Error::Closed)
    }

    /// How long to wait before trying again after `error`. None if that cannot help.
    pub(crate) fn retry_delay_after(&self, error: &Error) -> Option<Duration> {
        let has_ended = self.listeners.lock().is_none();
        if has_ended || !error.may_be_transient() {
            return None;
        }
        self.transport().ok()?.retry_delay()
    }

    /// Shows a frame to whoever watches the wire.
    pub(crate) fn tap(&self, direction: Direction, frame: &[u8]) {
        if let Some(tap) = &self.options.tap {
            tap(direction, String::from_utf8_lossy(frame).trim_end());
        }
    }

    fn add_pending(&self, id: RequestId) -> Result<oneshot::Receiver<Result<Value, Error>>, Error> {
        let mut listeners = self.listeners.lock();
        let listeners = listeners.as_mut().ok_or(Error::Closed)?;
        let (responder, response) = oneshot::channel();
        listeners.pending.insert(id, responder);
        Ok(response)
    }

    /// Stops waiting for a response. None if nobody was.
    pub(crate) fn take_pending(&self, id: &RequestId) -> Option<Responder> {
        self.listeners.lock().as_mut()?.pending.remove(id)
    }

    /// Every notification from now on.
    pub(crate) fn subscribe_to_notices(&self) -> broadcast::Receiver<Notice> {
        match &*self.listeners.lock() {
            Some(listeners) => listeners.notices.subscribe(),
            // Its sender is dropped at once, so this receiver reports the end.
            None => broadcast::Sender::new(1).subscribe(),
        }
    }

    pub(crate) fn publish_notice(&self, notice: Notice) {
        if let Some(listeners) = &*self.listeners.lock() {
            // That nobody has subscribed is no error.
            let _ = listeners.notices.send(notice);
        }
    }

    /// The server is gone: whoever waits for it learns that now.
    pub(crate) fn end(&self) {
        *self.listeners.lock() = None;
        self.server_requests.cancel_all();
        self.questions.close();
    }

    pub(crate) async fn close(&self) -> Result<(), Error> {
        let closed = self.transport()?.close(self.revision()).await;
        self.end();
        closed
    }
}

/// Sends `notifications/cancelled` if it is dropped while its request is pending.
struct CancelOnDrop<'a> {
    connection: &'a Arc<Connection>,
    id: &'a RequestId,
    method: &'a str,
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        let was_pending = self.connection.take_pending(self.id).is_some();
        // The spec forbids cancelling `initialize`. A server that has ignored `server/discover`
        // would not understand its cancellation either.
        if !was_pending || [Initialize::NAME, Discover::NAME].contains(&self.method) {
            return;
        }
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        let connection = Arc::clone(self.connection);
        let cancelled = Cancelled::new(self.id.clone());
        runtime.spawn(async move { connection.notify(Cancelled::NAME, &cancelled).await });
    }
}
