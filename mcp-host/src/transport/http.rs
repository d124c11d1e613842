//! Streamable HTTP: a POST for every message.

mod events;
mod target;

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use async_trait::async_trait;
use mcp_protocol::{
    Feature, ListMethod, Method, Notification, Revision,
    headers::{self, Mirror},
    lifecycle::{Cancelled, Initialize, Initialized, Ping},
    meta::RequestFields,
    tools::{CallTool, ListTools},
};
use parking_lot::Mutex;
use reqwest::{RequestBuilder, StatusCode, header::CONTENT_TYPE};
use serde_json::Value;
use tokio::task::JoinSet;

use self::target::{Target, failure};
use super::{Outbound, Transport};
use crate::{Direction, Error, connection::Connection, session};

/// How long to wait for what is a courtesy: the GET stream opening, the DELETE being heard.
const COURTESY: Duration = Duration::from_secs(3);

struct Http {
    target: Arc<Target>,
    /// Each listed tool's arguments that go into headers too.
    mirrors: Mutex<HashMap<String, Vec<Mirror>>>,
    /// Keeps the session's GET stream open.
    listener: Mutex<JoinSet<()>>,
}

pub(crate) fn open(
    url: &str,
    token: Option<&str>,
    connection: Weak<Connection>,
) -> Result<Box<dyn Transport>, Error> {
    let target = Arc::new(Target::new(url, token, connection)?);
    Ok(Box::new(Http { target, mirrors: Mutex::default(), listener: Mutex::default() }))
}

#[async_trait]
impl Transport for Http {
    async fn send(&self, outbound: Outbound) -> Result<(), Error> {
        let Outbound { text, message, subject, revision } = outbound;
        let (method, stateless) = (message["method"].as_str(), !revision.has(Feature::Handshake));
        if stateless && method == Some(Cancelled::NAME) {
            // The request's stream was closed, which says the same.
            return Ok(());
        }
        let begins = method == Some(Initialize::NAME);
        let mut request =
            self.target.request(reqwest::Method::POST, Some(revision).filter(|_| !begins));
        if let Some(method) = method.filter(|_| stateless) {
            request = self.mirror(
                request.header(headers::METHOD, method),
                method,
                subject,
                &message["params"],
            );
        }
        self.target.connection()?.tap(Direction::Sent, text.as_bytes());
        let response = request
            .header(CONTENT_TYPE, "application/json")
            .body(text)
            .send()
            .await
            .map_err(failure)?;
        // The old id stays until there is a new one, so that requests meanwhile learn that it is lost.
        if begins && response.status().is_success() {
            *self.target.session.lock() = response
                .headers()
                .get(headers::SESSION_ID)
                .and_then(|id| Some(id.to_str().ok()?.to_owned()));
        }
        self.target.read(response).await?;

        if method == Some(Initialized::NAME) {
            self.listen(revision).await;
        }
        // A request's answer comes in the response to its POST or never.
        if method.is_some() && message.get("id").is_some() { Err(Error::Closed) } else { Ok(()) }
    }

    /// Notes which arguments are mirrored. The spec has a tool that marks them wrongly left out.
    fn inspect(&self, method: &str, result: &mut Value) {
        let tools = result.get_mut(ListTools::FIELD).filter(|_| method == ListTools::NAME);
        let Some(Value::Array(tools)) = tools else { return };
        tools.retain(|tool| {
            let name = tool["name"].as_str().unwrap_or_default();
            let found = tool["inputSchema"].as_object().map_or(Ok(Vec::new()), Mirror::find_all);
            let found =
                found.inspect_err(|error| tracing::warn!(tool = name, %error, "left a tool out"));
            found.map(|found| self.mirrors.lock().insert(name.to_owned(), found)).is_ok()
        });
    }

    fn retry_pause(&self) -> Option<Duration> {
        Some(*self.target.retry.lock())
    }

    async fn close(&self, revision: Revision) -> Result<(), Error> {
        self.listener.lock().abort_all();
        if self.target.session.lock().is_some() {
            // A server need not allow it, and forgets the session in time.
            let _ = self
                .target
                .request(reqwest::Method::DELETE, Some(revision))
                .timeout(COURTESY)
                .send()
                .await;
        }
        Ok(())
    }
}

impl Http {
    fn mirror(
        &self,
        mut request: RequestBuilder,
        method: &str,
        subject: Option<&str>,
        params: &Value,
    ) -> RequestBuilder {
        let Some(name) = subject.and_then(|key| params[key].as_str()) else { return request };
        for mirror in
            self.mirrors.lock().get(name).filter(|_| method == CallTool::NAME).into_iter().flatten()
        {
            if let Some(value) = mirror.value(&params["arguments"]) {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                request = request.header(mirror.header(), &*headers::encode(&text));
            }
        }
        request.header(headers::NAME, &*headers::encode(name))
    }

    /// Opens the session's stream of changes, and opens it again whenever it breaks.
    async fn listen(&self, revision: Revision) {
        let (target, (opened, is_open)) =
            (Arc::clone(&self.target), tokio::sync::oneshot::channel::<()>());
        self.listener.lock().abort_all();
        self.listener.lock().spawn(async move {
            let (mut opened, mut has_worked) = (Some(opened), false);
            loop {
                let response = target.request(reqwest::Method::GET, Some(revision)).send().await;
                drop(opened.take());
                match response {
                    Ok(response) if response.status() == StatusCode::NOT_FOUND && has_worked => {
                        // On a task of its own, since the new session's listener ends this one.
                        return drop(tokio::spawn(find_session(target)));
                    }
                    // The server has no such stream.
                    Ok(response)
                        if response.status().is_client_error()
                            && response.status() != StatusCode::TOO_MANY_REQUESTS =>
                    {
                        return;
                    }
                    Ok(response) => {
                        has_worked |= response.status().is_success();
                        drop(target.read(response).await);
                    }
                    Err(error) => tracing::debug!(%error, "cannot open the stream of changes"),
                }
                let pause = *target.retry.lock();
                tokio::time::sleep(pause).await;
            }
        });
        let _ = tokio::time::timeout(COURTESY, is_open).await;
    }
}

/// Any request begins a lost session again, and a host that only watches would make none.
async fn find_session(target: Arc<Target>) {
    while let Ok(connection) = target.connection() {
        let (nothing, plain) = (serde_json::json!({}), RequestFields::default());
        if let Ok(_) | Err(Error::Closed) =
            session::exchange(&connection, Ping::NAME, None, &nothing, &plain).await
        {
            return;
        }
        drop(connection);
        let pause = *target.retry.lock();
        tokio::time::sleep(pause).await;
    }
}
