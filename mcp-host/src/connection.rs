//! JSON-RPC with one server: sending requests and notifications, and waiting for responses.
//!
//! A [`Connection`] is the state that the host, its seats and its transport share. What the server
//! sends is sorted in `incoming.rs`.

mod server_requests;
mod session_state;

use std::{
    collections::HashMap,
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
    tools::CallTool,
};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{broadcast, oneshot};

use self::{server_requests::ServerRequests, session_state::SessionState};
use crate::{
    error::Error,
    notices::Notice,
    options::{Direction, Options, ProgressHandler, RequestOptions},
    questions::Queues,
    timer::{Pauses, Timer},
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
    pub(crate) options: RequestOptions,
    /// The time that it has waited for a sign-in or for a busy server.
    pub(crate) pauses: Pauses,
}

impl Request {
    pub(crate) fn new(method: &str, params: Value) -> Self {
        Self {
            method: method.to_owned(),
            params,
            subject: None,
            fields: RequestFields::default(),
            options: RequestOptions::default(),
            pauses: Pauses::default(),
        }
    }

    /// The tool's name, if this is a call.
    pub(crate) fn called_tool(&self) -> Option<String> {
        let name = self.params["name"].as_str().unwrap_or_default();
        (self.method == CallTool::NAME).then(|| name.to_owned())
    }
}

/// A request that waits for its response.
pub(crate) struct Pending {
    pub(crate) responder: oneshot::Sender<Result<Value, Error>>,
    on_progress: Option<ProgressHandler>,
}

/// Whoever waits to hear from the server. Dropping this tells them all that it is gone.
struct Listeners {
    pending: HashMap<RequestId, Pending>,
    notices: broadcast::Sender<Notice>,
}

pub(crate) struct Connection {
    pub(crate) options: Options,
    pub(crate) questions: Arc<Queues>,
    /// In the handshake era, a question does not say which request it is for. So it pauses them all.
    pub(crate) pauses: Pauses,
    #[cfg(feature = "validation")]
    pub(crate) output_schemas: crate::validation::OutputSchemas,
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
        let questions = match &options.membership {
            Some(membership) => membership.questions.with(options.handlers.clone()),
            None => Queues::default().with(options.handlers.clone()),
        };
        let connection = Arc::new(Self {
            options,
            questions: Arc::new(questions),
            pauses: Pauses::default(),
            #[cfg(feature = "validation")]
            output_schemas: Default::default(),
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
        let RequestOptions { timeout, max_timeout, on_progress } = request.options.clone();
        let timeout = timeout.unwrap_or(self.options.timeout);
        let pauses = [request.pauses.clone(), self.pauses.clone()];
        let timer = Arc::new(Timer::start(timeout, max_timeout, pauses));
        let extended = Arc::clone(&timer);
        let on_progress: ProgressHandler = Arc::new(move |progress| {
            extended.note_progress();
            if let Some(on_progress) = &on_progress {
                on_progress(progress);
            }
        });
        let response = self.send_and_wait(self.next_id(), request, Some(on_progress));
        timer.run(response).await?
    }

    /// The outcome of `work`, or [`Error::Timeout`]. Its `pauses` do not count.
    pub(crate) async fn within<T>(
        &self,
        timeout: Duration,
        pauses: &Pauses,
        work: impl Future<Output = T>,
    ) -> Result<T, Error> {
        Timer::start(timeout, None, [pauses.clone(), self.pauses.clone()]).run(work).await
    }

    /// One request and its response, however long that takes.
    pub(crate) async fn exchange_untimed(
        self: &Arc<Self>,
        id: RequestId,
        request: &Request,
    ) -> Result<Value, Error> {
        self.send_and_wait(id, request, None).await
    }

    /// Dropping the future cancels the request.
    async fn send_and_wait(
        self: &Arc<Self>,
        id: RequestId,
        request: &Request,
        on_progress: Option<ProgressHandler>,
    ) -> Result<Value, Error> {
        let (responder, mut response) = oneshot::channel();
        self.add_pending(id.clone(), Pending { responder, on_progress })?;
        let _cancel = CancelOnDrop { connection: self, id: &id, method: &request.method };

        let mut fields = request.fields.clone();
        fields.meta = self.meta(&id, request);
        let params = json!(write::Merged { first: &request.params, second: fields });
        let message = json!(write::Call { id: Some(&id), method: &request.method, params });

        // Over HTTP, sending lasts until the server ends its stream, so the response may be first.
        let sent = tokio::select! {
            biased;
            outcome = &mut response => return outcome.unwrap_or(Err(Error::Closed)),
            sent = self.send(message, request.subject.clone(), &request.pauses) => sent,
        };
        if let Err(error) = sent {
            self.take_pending(&id);
            // The response may have come just before the stream ended.
            return response.try_recv().unwrap_or(Err(error));
        }
        response.await.unwrap_or(Err(Error::Closed))
    }

    /// A request's `_meta`. With no handshake, it is how the server learns who is calling.
    fn meta(&self, id: &RequestId, request: &Request) -> Option<RequestMeta> {
        let revision = self.revision();
        let mut meta = RequestMeta::default();
        if self.options.wants_progress || request.options.wants_progress() {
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
        let pauses = Pauses::default();
        self.within(self.options.timeout, &pauses, self.send(message, None, &pauses)).await?
    }

    pub(crate) async fn send(
        &self,
        message: Value,
        subject: Option<String>,
        pauses: &Pauses,
    ) -> Result<(), Error> {
        let pauses = pauses.clone();
        let outbound = Outbound { message, subject, revision: self.revision(), pauses };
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
        let delay = self.transport().ok()?.retry_delay()?;
        Some(delay.max(error.retry_after().unwrap_or_default()))
    }

    /// Shows a frame to whoever watches the wire.
    pub(crate) fn tap(&self, direction: Direction, frame: &[u8]) {
        if let Some(tap) = &self.options.tap {
            tap(direction, String::from_utf8_lossy(frame).trim_end());
        }
    }

    fn add_pending(&self, id: RequestId, pending: Pending) -> Result<(), Error> {
        self.listeners.lock().as_mut().ok_or(Error::Closed)?.pending.insert(id, pending);
        Ok(())
    }

    /// Stops waiting for a response. None if nobody was.
    pub(crate) fn take_pending(&self, id: &RequestId) -> Option<Pending> {
        self.listeners.lock().as_mut()?.pending.remove(id)
    }

    /// A request's progress token is its id.
    pub(crate) fn progress_handler(&self, token: &RequestId) -> Option<ProgressHandler> {
        self.listeners.lock().as_ref()?.pending.get(token)?.on_progress.clone()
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
        // Queues that several servers share outlast each of them.
        if self.options.membership.is_none() {
            self.questions.close();
        }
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
