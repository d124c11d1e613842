//! A request that was accepted: what its handler, its reporter and its questions share.

use std::{any::Any, sync::Arc};

use mcp_protocol::{
    CacheHint, Downgrade, JsonObject, Notification, Revision,
    input::InputRequest,
    jsonrpc::{RequestId, write},
    meta::RequestMeta,
    reporting::{LogLevel, LogMessage, Progress},
};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::task::TaskTracker;

use super::{
    Channel, ConnectionState, Response, ServerState, concurrency::Slot, quota::QuotaPermit,
    router::RouteEntry, running::Status,
};
use crate::{
    Caller, Error, ErrorKind, Limits, Reply,
    caller::Client,
    middleware::ProgressSink,
    questions::{self, OpenQuestion, Record},
    seam::RequestHandle,
};

pub(super) struct Call {
    pub(super) connection: Arc<ConnectionState>,
    pub(super) route: Arc<RouteEntry>,
    pub(super) id: RequestId,
    pub(super) caller: Caller,
    pub(super) status: Arc<Status>,
    pub(super) questions: Mutex<Record>,
    /// Its place among the requests in flight, free again when the last holder lets go of the call. A detached
    /// call has none.
    pub(super) slot: Mutex<Option<Slot>>,
    _quota_permit: QuotaPermit,
    progress_token: Option<RequestId>,
    /// The greatest progress reported so far.
    progress: Mutex<f64>,
    /// The keys of `_meta` that the protocol itself does not use.
    other_meta: JsonObject,
    /// Set if the call is detached from its request. Its progress goes there, and nothing goes to the client.
    detached: Option<ProgressSink>,
}

/// What a request is given when it is let in.
pub(super) struct Admission {
    pub(super) slot: Slot,
    pub(super) quota_permit: QuotaPermit,
    pub(super) status: Arc<Status>,
}

impl Call {
    pub(super) fn new(
        connection: &Arc<ConnectionState>,
        route: &Arc<RouteEntry>,
        id: RequestId,
        client: Arc<Client>,
        meta: RequestMeta,
        admission: Admission,
    ) -> Self {
        Self {
            connection: Arc::clone(connection),
            route: Arc::clone(route),
            id,
            caller: Caller { identity: connection.identity.clone(), client },
            status: admission.status,
            questions: Mutex::default(),
            slot: Mutex::new(Some(admission.slot)),
            _quota_permit: admission.quota_permit,
            progress_token: meta.progress_token,
            progress: Mutex::new(f64::NEG_INFINITY),
            other_meta: meta.other,
            detached: None,
        }
    }

    /// A copy with the answers so far, which its connection cannot cancel.
    pub(super) fn detached(&self, progress: ProgressSink) -> Self {
        Self {
            connection: Arc::clone(&self.connection),
            route: Arc::clone(&self.route),
            id: self.id.clone(),
            caller: self.caller.clone(),
            status: Arc::default(),
            questions: Mutex::new(self.questions.lock().clone()),
            slot: Mutex::new(None),
            _quota_permit: None,
            progress_token: None,
            progress: Mutex::new(f64::NEG_INFINITY),
            other_meta: self.other_meta.clone(),
            detached: Some(progress),
        }
    }

    pub(super) fn server(&self) -> &ServerState {
        self.connection.server()
    }

    pub(super) fn method(&self) -> &'static str {
        self.route.settings.method
    }

    pub(super) fn revision(&self) -> Revision {
        self.caller.client.revision
    }

    pub(super) fn is_stateless(&self) -> bool {
        self.caller.client.is_stateless()
    }

    /// Sends a notification about this request, unless the request is over.
    pub(super) fn notify(&self, method: &str, params: &impl Serialize) {
        if self.detached.is_none() && self.connection.channel >= Channel::Notifications {
            let is_open = || !self.status.is_over();
            self.connection.outbox.send_if(is_open, &write::Call { id: None, method, params });
        }
    }

    /// The same for one that may be lost: it is dropped if the client is behind.
    fn notify_unless_behind(&self, method: &str, params: &impl Serialize) {
        if !self.connection.outbox.is_full() {
            self.notify(method, params);
        }
    }

    pub(super) fn respond(&self, outcome: Result<Reply, Error>) -> Response {
        let id = self.id.clone();
        let revision = self.revision();
        match outcome {
            Ok(mut reply) => {
                reply.cache = self.cache_hint(&reply);
                Response::result(id, revision, reply)
            }
            Err(error) => Response::error(id, revision, error.into_wire(self.method(), revision)),
        }
    }

    fn cache_hint(&self, reply: &Reply) -> Option<CacheHint> {
        let default = self.route.settings.cache?;
        if !reply.is_complete() {
            return None;
        }
        // A result that rests on answers must not be served to a request without them.
        if self.questions.lock().has_answers() {
            return Some(CacheHint::default());
        }
        Some(reply.cache.unwrap_or(default))
    }
}

impl RequestHandle for Call {
    fn caller(&self) -> &Caller {
        &self.caller
    }

    fn meta(&self, key: &str) -> Option<&Value> {
        self.other_meta.get(key)
    }

    fn limits(&self) -> &Limits {
        &self.server().limits
    }

    fn answer(
        &self,
        key: &str,
        mut question: InputRequest,
        answerable_in_advance: bool,
    ) -> Result<Value, Error> {
        if !self.route.settings.may_ask {
            let method = self.method();
            return Err(Error::internal(format_args!(
                "a handler of `{method}` asked a question, and that method has no `MAY_ASK`"
            )));
        }
        let fingerprint = questions::fingerprint(json!(question));
        let mut record = self.questions.lock();
        if let Some(answer) = record.use_answer(key, &fingerprint, answerable_in_advance) {
            return answer;
        }

        // Only now: an answer that was given stands, whatever the client says of itself on a retry.
        let is_reachable = self.is_stateless()
            || self.detached.is_some()
            || self.connection.channel >= Channel::Requests;
        questions::ensure_can_ask(&question, &self.caller.client, is_reachable)?;
        question.downgrade(self.revision());
        Err(record.open_question(key, OpenQuestion { fingerprint, request: question }))
    }

    fn ensure_may_act(&self) -> Result<(), Error> {
        self.questions.lock().ensure_answered()?;
        if self.status.is_cancelled() {
            return Err(Error::failed("The request was cancelled."));
        }
        // A closing endpoint does not wait for a detached call, and could cut its action short. The end of one
        // client's stream is no end of the server.
        let is_server_closing = self.connection.channel != Channel::Multiplexed
            && self.connection.dispatcher.shutdown.closing.is_cancelled();
        if self.detached.is_some() && is_server_closing {
            return Err(Error::new(ErrorKind::Busy, "The server is closing, so nothing was done."));
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.status.is_over()
    }

    fn transport_data(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.connection.transport_data.as_deref()
    }

    fn tasks(&self) -> &TaskTracker {
        &self.connection.dispatcher.shutdown.tasks
    }

    fn report_progress(&self, done: f64, total: Option<f64>, message: Option<&str>) {
        let mut reported = self.progress.lock();
        if !done.is_finite() || done <= *reported {
            return;
        }
        *reported = done;
        let total = total.filter(|total| total.is_finite());
        if let Some(sink) = &self.detached {
            return sink(done, total, message);
        }

        let Some(token) = &self.progress_token else { return };
        let mut progress = Progress::new(token.clone(), done);
        progress.total = total;
        progress.message = message.map(str::to_owned);
        progress.downgrade(self.revision());
        self.notify_unless_behind(Progress::NAME, &progress);
    }

    fn log(&self, level: LogLevel, data: Value) {
        let is_offered = self.server().capabilities.has(&["logging"]);
        let is_wanted = self.caller.log_level().is_some_and(|least| level >= least);
        if is_offered && is_wanted {
            self.notify_unless_behind(LogMessage::NAME, &LogMessage::new(level, data));
        }
    }
}
