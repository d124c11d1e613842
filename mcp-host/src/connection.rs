//! JSON-RPC with one server: requests out, and everything that comes back sorted to whoever waits for it.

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
    jsonrpc::{Frame, Message, RequestId, write},
    lifecycle::{Cancelled, Discover, Initialize},
    meta::{RequestFields, RequestMeta},
    subscriptions::Keyed,
};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{broadcast, oneshot};

use crate::{
    Error, HostBuilder, Notice,
    questions::{QUESTION_TIME, Questions},
    session::Session,
    transport::{Outbound, Transport},
};

/// serde_json decodes no deeper than this anyway.
const MOST_NESTING: usize = 128;

/// Which way a frame goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the host to the server.
    Sent,
    /// From the server to the host.
    Received,
}

type Waiting = HashMap<RequestId, oneshot::Sender<Result<Value, Error>>>;

pub(crate) struct Connection {
    pub(crate) options: HostBuilder,
    pub(crate) questions: Questions,
    pub(crate) session: Session,
    transport: OnceLock<Box<dyn Transport>>,
    /// In the handshake era: how many watches there are of each item.
    pub(crate) watched: Mutex<HashMap<(Keyed, String), usize>>,
    revision: Mutex<Revision>,
    last_id: AtomicU64,
    /// None once the connection has ended.
    open: Mutex<Option<Open>>,
}

struct Open {
    waiting: Waiting,
    notices: broadcast::Sender<Notice>,
}

impl Connection {
    /// `transport` is given the connection to hand incoming frames to.
    pub(crate) fn open(
        options: HostBuilder,
        transport: impl FnOnce(Weak<Self>) -> Result<Box<dyn Transport>, Error>,
    ) -> Result<Arc<Self>, Error> {
        let connection = Arc::new(Self {
            revision: Mutex::new(options.revision.unwrap_or(Revision::LATEST)),
            options,
            questions: Questions::new(),
            session: Session::default(),
            transport: OnceLock::new(),
            watched: Mutex::default(),
            last_id: AtomicU64::new(0),
            open: Mutex::new(Some(Open {
                waiting: Waiting::new(),
                notices: broadcast::Sender::new(1024),
            })),
        });
        let transport = transport(Arc::downgrade(&connection))?;
        connection.transport.get_or_init(|| transport);
        Ok(connection)
    }

    pub(crate) fn revision(&self) -> Revision {
        *self.revision.lock()
    }

    pub(crate) fn speak(&self, revision: Revision) {
        *self.revision.lock() = revision;
    }

    pub(crate) fn next_id(&self) -> RequestId {
        (self.last_id.fetch_add(1, Ordering::Relaxed) + 1).into()
    }

    pub(crate) fn notices(&self) -> broadcast::Receiver<Notice> {
        self.open
            .lock()
            .as_ref()
            .map_or_else(|| broadcast::channel(1).1, |open| open.notices.subscribe())
    }

    /// One request and its response, within `timeout`.
    pub(crate) async fn exchange(
        self: &Arc<Self>,
        method: &'static str,
        subject: Option<&'static str>,
        params: Value,
        retry: &RequestFields,
        timeout: Duration,
    ) -> Result<Value, Error> {
        let mut response =
            std::pin::pin!(self.exchange_as(self.next_id(), method, subject, params, retry));
        let started = tokio::time::Instant::now();
        loop {
            let asked = self.questions.activity();
            match tokio::time::timeout(timeout, &mut response).await {
                Ok(outcome) => return outcome,
                // In the handshake era a request stays open while its questions are answered.
                Err(_)
                    if self.questions.was_busy_since(asked)
                        && started.elapsed() < QUESTION_TIME => {}
                Err(_) => return Err(Error::Timeout(timeout)),
            }
        }
    }

    /// One request and its response, however long that takes. Dropping the future cancels the request.
    pub(crate) async fn exchange_as(
        self: &Arc<Self>,
        id: RequestId,
        method: &'static str,
        subject: Option<&'static str>,
        params: Value,
        retry: &RequestFields,
    ) -> Result<Value, Error> {
        let (sender, mut response) = oneshot::channel();
        self.open.lock().as_mut().ok_or(Error::Closed)?.waiting.insert(id.clone(), sender);
        let _cancel = CancelOnDrop { connection: self, id: &id, method };

        let mut common = retry.clone();
        common.meta = self.meta(&id);
        let params = json!(write::Merged { first: params, second: common });
        let message = json!(write::Call { id: Some(&id), method, params });
        let sent = tokio::select! {
            biased;
            outcome = &mut response => return outcome.unwrap_or(Err(Error::Closed)),
            sent = self.send(message, subject) => sent,
        };
        match sent {
            Ok(()) => response.await.unwrap_or(Err(Error::Closed)),
            // Over HTTP, sending lasts until the response has been read, so it may be there.
            Err(error) => {
                self.stop_waiting(&id);
                response.try_recv().unwrap_or(Err(error))
            }
        }
    }

    fn meta(&self, id: &RequestId) -> Option<RequestMeta> {
        let (mut meta, revision) = (RequestMeta::default(), self.revision());
        meta.progress_token = self.options.progress.then(|| id.clone());
        if !revision.has(Feature::Handshake) {
            meta.protocol_version = Some(revision.to_string());
            meta.client_info = Some(self.options.info.clone());
            meta.client_capabilities = Some(self.options.capabilities.clone());
            meta.log_level = self.options.log_level;
        }
        (meta != RequestMeta::default()).then_some(meta)
    }

    pub(crate) async fn notify(&self, method: &str, params: &impl Serialize) -> Result<(), Error> {
        let (sent, timeout) = (
            self.send(json!(write::Call { id: None, method, params }), None),
            self.options.timeout,
        );
        tokio::time::timeout(timeout, sent).await.unwrap_or(Err(Error::Timeout(timeout)))
    }

    pub(crate) async fn send(
        &self,
        message: Value,
        subject: Option<&'static str>,
    ) -> Result<(), Error> {
        let outbound =
            Outbound { text: message.to_string(), message, subject, revision: self.revision() };
        self.transport()?.send(outbound).await
    }

    pub(crate) fn transport(&self) -> Result<&dyn Transport, Error> {
        self.transport.get().map(|transport| &**transport).ok_or(Error::Closed)
    }

    /// How long to wait before a stream that ended with `error` is opened again, if that could work.
    pub(crate) fn pause_before_reopening(&self, error: &Error) -> Option<Duration> {
        let may_pass = matches!(
            error,
            Error::Closed
                | Error::Unreachable(_)
                | Error::Interrupted(_)
                | Error::Http { status: 429 | 500.., .. }
        );
        self.transport().ok()?.retry_pause().filter(|_| may_pass && self.open.lock().is_some())
    }

    /// Shows a frame to whoever watches the wire.
    pub(crate) fn tap(&self, direction: Direction, frame: &[u8]) {
        if let Some(tap) = &self.options.tap {
            tap(direction, String::from_utf8_lossy(frame).trim_end());
        }
    }

    /// Takes a frame from the server. One that is no message is passed over: servers do print banners.
    pub(crate) fn receive(self: &Arc<Self>, frame: &[u8]) {
        self.tap(Direction::Received, frame);
        match Frame::parse(frame, MOST_NESTING, usize::MAX) {
            Ok(Frame::Message(message)) => self.sort(message),
            Ok(Frame::Batch(items)) => {
                items
                    .iter()
                    .filter_map(|item| Message::of_batch(*item).ok())
                    .for_each(|it| self.sort(it));
            }
            Err(malformed) => tracing::warn!(error = %malformed.error, "passed over a frame"),
        }
    }

    fn sort(self: &Arc<Self>, message: Message<'_>) {
        match message {
            Message::Request(request) => self.serve(&request),
            Message::Response(response) => {
                let Some(waiting) = response.id.and_then(|id| self.stop_waiting(&id)) else {
                    return;
                };
                let outcome = response.outcome.map_err(Error::Server);
                // Its future may just have been dropped.
                let _ = waiting.send(outcome.and_then(|raw| Ok(raw.decode()?)));
            }
            Message::Notification { method, params } => {
                let notice =
                    Notice::new(method.into_owned(), params.raw().decode().unwrap_or_default());
                if let Some(cancelled) = notice.decode::<Cancelled>() {
                    if self.revision().has(Feature::Handshake) {
                        self.questions.withdraw(&cancelled.request_id);
                    } else {
                        // A stateless server has no requests of its own. This is how it ends a subscription.
                        self.stop_waiting(&cancelled.request_id);
                    }
                }
                // That nobody listens is no error.
                let _ = self.open.lock().as_ref().map(|open| open.notices.send(notice));
            }
        }
    }

    fn stop_waiting(&self, id: &RequestId) -> Option<oneshot::Sender<Result<Value, Error>>> {
        self.open.lock().as_mut()?.waiting.remove(id)
    }

    /// The server is gone: whoever waits for it learns that now.
    pub(crate) fn end(&self) {
        self.open.lock().take();
        self.questions.close();
    }

    pub(crate) async fn close(&self) -> Result<(), Error> {
        let closed = self.transport()?.close(self.revision()).await;
        self.end();
        closed
    }
}

struct CancelOnDrop<'a> {
    connection: &'a Arc<Connection>,
    id: &'a RequestId,
    method: &'static str,
}

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        // `initialize` must not be cancelled, and a server that ignored the probe would not understand.
        if self.connection.stop_waiting(self.id).is_some()
            && ![Initialize::NAME, Discover::NAME].contains(&self.method)
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let (connection, cancelled) =
                (Arc::clone(self.connection), Cancelled::new(self.id.clone()));
            runtime.spawn(async move { connection.notify(Cancelled::NAME, &cancelled).await });
        }
    }
}
