//! The server's MCP endpoint: the headers that every request to it has, and reading its responses.

use std::{
    net::IpAddr,
    sync::{Arc, Weak},
    time::Duration,
};

use mcp_protocol::{
    Revision, headers,
    jsonrpc::{ErrorObject, Raw},
};
use parking_lot::Mutex;
use reqwest::{
    Client, Method, RequestBuilder, Response, StatusCode, Url,
    header::{ACCEPT, CONTENT_TYPE},
};
use serde::Deserialize;
use serde_json::Value;

use super::sse::SseParser;
use crate::{
    connection::Connection, error::Error, incoming, options::Direction, transport::MAX_FRAME_BYTES,
};

const DEFAULT_RETRY_DELAY: Duration = Duration::from_secs(1);
/// Without it, a server that asks for no delay would make the host spin.
const MIN_RETRY_DELAY: Duration = Duration::from_millis(50);

/// How much of a body that is no JSON-RPC error, such as a proxy's page, goes into an error.
const MAX_QUOTED_CHARS: usize = 200;

/// Some firewalls block a request that has none.
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));

pub(super) struct Endpoint {
    client: Client,
    url: Url,
    token: Option<String>,
    session_id: Mutex<Option<String>>,
    retry_delay: Mutex<Duration>,
    connection: Weak<Connection>,
}

impl Endpoint {
    pub(super) fn new(
        url: &str,
        token: Option<&str>,
        connection: Weak<Connection>,
    ) -> Result<Self, Error> {
        let url = parse_url(url)?;
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let is_plaintext = url.scheme() == "http";
        if token.is_some() && is_plaintext && !is_loopback {
            let message = format!("a token is not sent to {host} in the clear; use https://");
            return Err(Error::Unreachable(message));
        }
        // A redirect could carry the token somewhere else.
        let mut client =
            Client::builder().user_agent(USER_AGENT).redirect(reqwest::redirect::Policy::none());
        if is_plaintext {
            // This needs no certificates, which a machine may lack.
            client = client.tls_certs_only([]);
        }
        if is_loopback {
            client = client.no_proxy();
        }
        Ok(Self {
            client: client.build().map_err(transport_error)?,
            url,
            token: token.map(str::to_owned),
            session_id: Mutex::default(),
            retry_delay: Mutex::new(DEFAULT_RETRY_DELAY),
            connection,
        })
    }

    pub(super) fn connection(&self) -> Result<Arc<Connection>, Error> {
        self.connection.upgrade().ok_or(Error::Closed)
    }

    /// How long the server wants us to wait before a stream is opened again.
    pub(super) fn retry_delay(&self) -> Duration {
        *self.retry_delay.lock()
    }

    pub(super) fn has_session(&self) -> bool {
        self.session_id.lock().is_some()
    }

    pub(super) fn take_session_id_from(&self, response: &Response) {
        *self.session_id.lock() = header_text(response, headers::SESSION_ID).map(str::to_owned);
    }

    /// The POST of `initialize`, which comes before there is a session or a revision to name.
    pub(super) fn first_request(&self) -> RequestBuilder {
        self.bare_request(Method::POST)
    }

    pub(super) fn request(&self, method: Method, revision: Revision) -> RequestBuilder {
        let mut request = self.bare_request(method);
        if let Some(session_id) = &*self.session_id.lock() {
            request = request.header(headers::SESSION_ID, session_id);
        }
        request.header(headers::PROTOCOL_VERSION, revision.as_str())
    }

    fn bare_request(&self, method: Method) -> RequestBuilder {
        let mut request = self.client.request(method, self.url.clone());
        request = request.header(ACCEPT, "application/json, text/event-stream");
        if let Some(token) = &self.token {
            request = request.bearer_auth(token);
        }
        request
    }

    /// Hands every frame in `response` to the connection.
    pub(super) async fn read(&self, response: Response) -> Result<(), Error> {
        let status = response.status();
        let mut body = Vec::new();
        if is_event_stream(&response) {
            self.read_events(response).await?;
        } else {
            body = read_body(response).await?;
        }
        let connection = self.connection()?;
        if !status.is_success() {
            return Err(self.error_of(&connection, status, &body));
        }
        if !body.trim_ascii().is_empty() {
            incoming::receive(&connection, &body);
        }
        Ok(())
    }

    async fn read_events(&self, mut response: Response) -> Result<(), Error> {
        let mut parser = SseParser::default();
        while let Some(chunk) = response.chunk().await.map_err(transport_error)? {
            let connection = self.connection()?;
            for frame in parser.feed(&chunk) {
                incoming::receive(&connection, &frame);
            }
            if let Some(delay) = parser.take_retry_delay() {
                *self.retry_delay.lock() = delay.max(MIN_RETRY_DELAY);
            }
            check_frame_size(parser.buffered_bytes())?;
        }
        Ok(())
    }

    /// What a response that is no success means.
    fn error_of(&self, connection: &Connection, status: StatusCode, body: &[u8]) -> Error {
        let http_error = |message| Error::Http { status: status.as_u16(), message };
        if status == StatusCode::NOT_FOUND && self.has_session() {
            return http_error("the session has ended".to_owned());
        }
        let Some(error) = json_rpc_error_in(body) else {
            let text = String::from_utf8_lossy(body);
            return http_error(text.trim().chars().take(MAX_QUOTED_CHARS).collect());
        };
        connection.tap(Direction::Received, body);
        match status {
            // The spec has a server send some JSON-RPC errors with these two.
            StatusCode::BAD_REQUEST | StatusCode::NOT_FOUND => Error::Server(error),
            _ => http_error(error.message),
        }
    }
}

fn parse_url(text: &str) -> Result<Url, Error> {
    match Url::parse(text) {
        Ok(url) if ["http", "https"].contains(&url.scheme()) => Ok(url),
        _ => Err(Error::Unreachable(format!("`{text}` is not an http:// or https:// URL"))),
    }
}

fn header_text<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn is_event_stream(response: &Response) -> bool {
    let content_type = header_text(response, CONTENT_TYPE.as_str()).unwrap_or_default();
    content_type.to_ascii_lowercase().starts_with("text/event-stream")
}

async fn read_body(mut response: Response) -> Result<Vec<u8>, Error> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(transport_error)? {
        body.extend_from_slice(&chunk);
        check_frame_size(body.len())?;
    }
    Ok(body)
}

fn check_frame_size(bytes: usize) -> Result<(), Error> {
    if bytes > MAX_FRAME_BYTES {
        let message = format!("a message is longer than the limit of {MAX_FRAME_BYTES} bytes");
        return Err(Error::Protocol(message));
    }
    Ok(())
}

fn json_rpc_error_in(body: &[u8]) -> Option<ErrorObject> {
    let text = str::from_utf8(body).ok()?;
    let response: Value = Raw::parse(text, usize::MAX)?.decode().ok()?;
    ErrorObject::deserialize(&response["error"]).ok()
}

/// Tells a request that was never sent from one that may have taken effect.
pub(super) fn transport_error(error: reqwest::Error) -> Error {
    // The innermost cause is the one that says something: "Connection refused".
    let mut cause: &dyn std::error::Error = &error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    if error.is_connect() || error.is_builder() {
        Error::Unreachable(cause.to_string())
    } else {
        Error::Interrupted(cause.to_string())
    }
}
