//! The Streamable HTTP transport: a POST for every message, with the response in its body.

mod auth_headers;
mod endpoint;
mod get_stream;
mod param_headers;
mod sender;
mod settings;
mod sse;

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use async_trait::async_trait;
use mcp_protocol::{
    Feature, Method, Notification, Revision, headers,
    lifecycle::{Cancelled, Initialize, Initialized},
    tools::{CallTool, ListTools},
};
use parking_lot::Mutex;
use reqwest::{RequestBuilder, header::CONTENT_TYPE};
use serde_json::Value;
use tokio::{sync::oneshot, task::JoinSet};

pub(crate) use self::settings::Settings;
use self::{
    endpoint::{Endpoint, LastEventId},
    param_headers::ParamHeaders,
    sender::Effort,
};
use super::{Outbound, Transport};
use crate::{connection::Connection, error::Error, options::Direction};

/// How long to wait for what a server need not offer: the GET stream, and the DELETE of a session.
const OPTIONAL_REQUEST_TIMEOUT: Duration = Duration::from_secs(3);

/// How often in a row resuming a stream may fail, before its request does.
const MAX_FAILED_RESUMPTIONS: usize = 3;

struct Http {
    endpoint: Arc<Endpoint>,
    param_headers: ParamHeaders,
    /// The task that keeps the session's GET stream open. Dropping a `JoinSet` aborts it.
    get_stream: Mutex<JoinSet<()>>,
}

pub(crate) fn open(
    url: &str,
    settings: &Settings,
    connection: Weak<Connection>,
) -> Result<Box<dyn Transport>, Error> {
    Ok(Box::new(Http {
        endpoint: Arc::new(Endpoint::new(url, settings, connection)?),
        param_headers: ParamHeaders::default(),
        get_stream: Mutex::default(),
    }))
}

#[async_trait]
impl Transport for Http {
    async fn send(&self, outbound: Outbound) -> Result<(), Error> {
        let method = outbound.method();
        let is_stateless = !outbound.revision.has(Feature::Handshake);
        if is_stateless && method == Some(Cancelled::NAME) {
            // The request's stream was closed, which says the same.
            return Ok(());
        }
        let is_initialize = method == Some(Initialize::NAME);
        let mut request = if is_initialize {
            self.endpoint.first_request()
        } else {
            self.endpoint.request(reqwest::Method::POST, outbound.revision)
        };
        if is_stateless {
            request = self.mirror_in_headers(request, &outbound);
        }
        let body = outbound.message.to_string();
        self.endpoint.connection()?.tap(Direction::Sent, body.as_bytes());
        let request = request.header(CONTENT_TYPE, "application/json").body(body);
        let is_tidying_up =
            method.is_some_and(|name| name == Cancelled::NAME || name.ends_with("/unsubscribe"));
        let effort = Effort { pauses: outbound.pauses.clone(), is_worth_a_sign_in: !is_tidying_up };
        let answered = self.endpoint.sender.send(request, &effort).await?;

        // The old id stays until there is a new one, so that requests meanwhile learn that it is
        // lost.
        if is_initialize && answered.response.status().is_success() {
            self.endpoint.take_session_id_from(&answered.response);
        }
        let mut last_event_id = None;
        let read = self.endpoint.read(answered, &mut last_event_id).await;
        let is_request = method.is_some() && outbound.message.get("id").is_some();
        let has_ended_or_broken = matches!(read, Ok(()) | Err(Error::Interrupted(_)));
        if is_request && !is_stateless && has_ended_or_broken {
            self.resume(outbound.revision, last_event_id, &effort).await;
        }
        read?;

        if method == Some(Initialized::NAME) {
            self.open_get_stream(outbound.revision).await;
        }
        // If a request's response has come, the connection has it already, and ignores this error.
        if is_request { Err(Error::Closed) } else { Ok(()) }
    }

    fn inspect(&self, method: &str, result: &mut Value) {
        if method == ListTools::NAME {
            self.param_headers.learn_from(result);
        }
    }

    fn retry_delay(&self) -> Option<Duration> {
        Some(self.endpoint.retry_delay())
    }

    async fn close(&self, revision: Revision) -> Result<(), Error> {
        self.get_stream.lock().abort_all();
        if self.endpoint.has_session() {
            let delete = self.endpoint.request(reqwest::Method::DELETE, revision);
            // A server need not allow it, and forgets the session in time.
            if let Ok(delete) = delete.timeout(OPTIONAL_REQUEST_TIMEOUT).build() {
                let _ = self.endpoint.sender.send_once(&delete).await;
            }
        }
        Ok(())
    }
}

impl Http {
    /// The stateless era repeats parts of the body in headers, so that a proxy can route by them.
    fn mirror_in_headers(
        &self,
        mut request: RequestBuilder,
        outbound: &Outbound,
    ) -> RequestBuilder {
        let Some(method) = outbound.method() else { return request };
        request = request.header(headers::METHOD, method);

        let params = &outbound.message["params"];
        let Some(name) = outbound.subject.as_ref().and_then(|key| params[key].as_str()) else {
            return request;
        };
        if method == CallTool::NAME {
            request = self.param_headers.add_to(request, name, &params["arguments"]);
        }
        request.header(headers::NAME, &*headers::encode(name))
    }

    /// In the handshake era, a server that numbers its events may end a request's stream early, and
    /// send the rest to a GET. Once the response is there, the connection drops this future.
    async fn resume(&self, revision: Revision, mut last_event_id: LastEventId, effort: &Effort) {
        let mut failures = 0;
        while last_event_id.is_some() && failures < MAX_FAILED_RESUMPTIONS {
            tokio::time::sleep(self.endpoint.retry_delay()).await;
            let outcome = match self.endpoint.get(revision, &last_event_id, effort).await {
                Ok(answered) => self.endpoint.read(answered, &mut last_event_id).await,
                Err(error) => Err(error),
            };
            match outcome {
                Ok(()) => failures = 0,
                Err(error) if error.may_be_transient() => failures += 1,
                Err(_) => return,
            }
        }
    }

    /// Waits until the stream is open, so that no change after the handshake is missed.
    async fn open_get_stream(&self, revision: Revision) {
        let (on_first_attempt, first_attempt) = oneshot::channel();
        let task = get_stream::keep_open(Arc::clone(&self.endpoint), revision, on_first_attempt);
        self.get_stream.lock().abort_all();
        self.get_stream.lock().spawn(task);
        let _ = tokio::time::timeout(OPTIONAL_REQUEST_TIMEOUT, first_attempt).await;
    }
}
