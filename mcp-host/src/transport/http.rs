//! Streamable HTTP: a POST for every message.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use async_trait::async_trait;
use mcp_protocol::{
    Feature, ListMethod, Method, Notification, Revision,
    headers::{self, Mirror},
    jsonrpc::{ErrorObject, Raw},
    lifecycle::{Cancelled, Initialize, Initialized, Ping},
    meta::RequestFields,
    tools::{CallTool, ListTools},
};
use parking_lot::Mutex;
use reqwest::{
    Client, RequestBuilder, Response, StatusCode, Url,
    header::{ACCEPT, CONTENT_TYPE},
};
use serde::Deserialize;
use serde_json::Value;
use tokio::task::JoinSet;

use super::{MOST_FRAME_BYTES, Outbound, Transport, events::Events};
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

struct Target {
    client: Client,
    url: Url,
    token: Option<String>,
    session: Mutex<Option<String>>,
    /// How long the server wants us to wait before a stream is opened again.
    retry: Mutex<Duration>,
    connection: Weak<Connection>,
}

pub(crate) fn open(
    url: &str,
    token: Option<&str>,
    connection: Weak<Connection>,
) -> Result<Box<dyn Transport>, Error> {
    let parsed = Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = parsed
        .ok_or_else(|| Error::Unreachable(format!("`{url}` is not an http:// or https:// URL")))?;
    // A redirect could carry the token somewhere else.
    let mut client = Client::builder().redirect(reqwest::redirect::Policy::none());
    if url.scheme() == "http" {
        // This needs no certificates, which a machine may lack.
        client = client.tls_certs_only([]);
    }
    if matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]")) {
        client = client.no_proxy();
    }
    let target = Target {
        client: client.build()?,
        url,
        token: token.map(str::to_owned),
        session: Mutex::default(),
        retry: Mutex::new(Duration::from_secs(1)),
        connection,
    };
    Ok(Box::new(Http {
        target: Arc::new(target),
        mirrors: Mutex::default(),
        listener: Mutex::default(),
    }))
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
        let response = request.header(CONTENT_TYPE, "application/json").body(text).send().await?;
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
                        return drop(tokio::spawn(target.find_session()));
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

impl Target {
    /// Any request begins a lost session again, and a host that only watches would make none.
    async fn find_session(self: Arc<Self>) {
        while let Ok(connection) = self.connection() {
            let (nothing, plain) = (serde_json::json!({}), RequestFields::default());
            if let Ok(_) | Err(Error::Closed) =
                session::exchange(&connection, Ping::NAME, None, &nothing, &plain).await
            {
                return;
            }
            drop(connection);
            let pause = *self.retry.lock();
            tokio::time::sleep(pause).await;
        }
    }

    fn connection(&self) -> Result<Arc<Connection>, Error> {
        self.connection.upgrade().ok_or(Error::Closed)
    }

    /// With no `revision` it is the first of a session, and names none.
    fn request(&self, method: reqwest::Method, revision: Option<Revision>) -> RequestBuilder {
        let mut request = self
            .client
            .request(method, self.url.clone())
            .header(ACCEPT, "application/json, text/event-stream");
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        if let Some(session) = self.session.lock().as_ref().filter(|_| revision.is_some()) {
            request = request.header(headers::SESSION_ID, session);
        }
        revision.into_iter().fold(request, |request, revision| {
            request.header(headers::PROTOCOL_VERSION, revision.as_str())
        })
    }

    /// Hands every frame in `response` to the connection.
    async fn read(&self, mut response: Response) -> Result<(), Error> {
        let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let (status, is_stream) = (
            response.status(),
            kind.is_some_and(|it| it.to_ascii_lowercase().starts_with("text/event-stream")),
        );
        let (mut events, mut body) = (Events::default(), Vec::new());
        while let Some(chunk) = response.chunk().await? {
            if is_stream {
                let connection = self.connection()?;
                events.feed(&chunk, |frame| connection.receive(frame));
                events.retry.take().into_iter().for_each(|retry| *self.retry.lock() = retry);
            } else {
                body.extend_from_slice(&chunk);
            }
            if events.held() + body.len() > MOST_FRAME_BYTES {
                return Err(Error::Protocol(format!(
                    "a message is longer than the limit of {MOST_FRAME_BYTES} bytes"
                )));
            }
        }

        let connection = self.connection()?;
        if status.is_success() {
            if !body.trim_ascii().is_empty() {
                connection.receive(&body);
            }
            return Ok(());
        }
        let error = str::from_utf8(&body)
            .ok()
            .and_then(|it| Raw::parse(it, usize::MAX)?.decode::<Value>().ok())
            .and_then(|it| ErrorObject::deserialize(&it["error"]).ok());
        if status == StatusCode::NOT_FOUND && self.session.lock().is_some() {
            return Err(Error::Http {
                status: status.as_u16(),
                message: "the session has ended".to_owned(),
            });
        }
        if error.is_some() {
            connection.tap(Direction::Received, &body);
        }
        Err(match error {
            Some(error) if [StatusCode::BAD_REQUEST, StatusCode::NOT_FOUND].contains(&status) => {
                Error::Server(error)
            }
            Some(error) => Error::Http { status: status.as_u16(), message: error.message },
            None => Error::Http {
                status: status.as_u16(),
                message: String::from_utf8_lossy(&body).trim().chars().take(200).collect(),
            },
        })
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        // The innermost cause is the one that says something: "Connection refused".
        let causes =
            std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
        Self::Unreachable(causes.last().map(ToString::to_string).unwrap_or_default())
    }
}
