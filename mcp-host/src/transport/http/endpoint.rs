//! The server's MCP endpoint: the headers that every request to it has, and reading its responses.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use mcp_protocol::{
    Revision, headers,
    jsonrpc::{ErrorObject, Raw},
};
use parking_lot::Mutex;
use reqwest::{
    Method, RequestBuilder, Response, StatusCode,
    header::{ACCEPT, CONTENT_TYPE},
};
use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::{
    auth_headers::secrets_in,
    sender::{Answered, Effort, MIN_DELAY, Sender, retry_after},
    settings::Settings,
    sse::SseParser,
};
use crate::{
    connection::Connection,
    error::Error,
    incoming,
    options::Direction,
    transport::MAX_FRAME_BYTES,
    web::{self, transport_error},
};

const DEFAULT_RETRY_DELAY: Duration = Duration::from_secs(1);

/// How much of a body that is no JSON-RPC error, such as a proxy's page, goes into an error.
const MAX_QUOTED_CHARS: usize = 200;

/// The id of the last event on a stream, after which the server can resume it.
pub(super) type LastEventId = Option<String>;

pub(super) struct Endpoint {
    pub(super) sender: Sender,
    url: Url,
    session_id: Mutex<Option<String>>,
    retry_delay: Mutex<Duration>,
    connection: Weak<Connection>,
}

impl Endpoint {
    pub(super) fn new(
        url: &str,
        settings: &Settings,
        connection: Weak<Connection>,
    ) -> Result<Self, Error> {
        let url = parse_url(url)?;
        Ok(Self {
            sender: Sender::new(&url, settings, &*connection.upgrade().ok_or(Error::Closed)?)?,
            url,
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

    /// A GET opens the session's own stream, or resumes any stream after `last_event_id`.
    pub(super) async fn get(
        &self,
        revision: Revision,
        last_event_id: &LastEventId,
        effort: &Effort,
    ) -> Result<Answered, Error> {
        let mut request = self.request(Method::GET, revision);
        if let Some(id) = last_event_id {
            request = request.header("last-event-id", id);
        }
        self.sender.send(request, effort).await
    }

    fn bare_request(&self, method: Method) -> RequestBuilder {
        let request = self.sender.client.request(method, self.url.clone());
        request.header(ACCEPT, "application/json, text/event-stream")
    }

    /// Hands every frame in a response to the connection.
    pub(super) async fn read(
        &self,
        answered: Answered,
        last_event_id: &mut LastEventId,
    ) -> Result<(), Error> {
        let Answered { response, auth_headers } = answered;
        let status = response.status();
        let retry_after = retry_after(&response);
        let mut body = Vec::new();
        if is_event_stream(&response) {
            self.read_events(response, last_event_id).await?;
        } else {
            body = web::read_body(response, MAX_FRAME_BYTES).await?;
        }
        let connection = self.connection()?;
        if !status.is_success() {
            // Writing JSON out again undoes escapes, behind which a secret would not be found.
            let body = String::from_utf8_lossy(&body);
            let body = json_in(&body).map_or(body.into_owned(), |json| json.to_string());
            let body = web::without_secrets(&body, &secrets_in(&auth_headers));
            return Err(self.error_of(&connection, status, retry_after, &body));
        }
        if !body.trim_ascii().is_empty() {
            incoming::receive(&connection, &body);
        }
        Ok(())
    }

    async fn read_events(
        &self,
        mut response: Response,
        last_event_id: &mut LastEventId,
    ) -> Result<(), Error> {
        let mut parser = SseParser::default();
        while let Some(chunk) = response.chunk().await.map_err(transport_error)? {
            let connection = self.connection()?;
            for frame in parser.feed(&chunk) {
                incoming::receive(&connection, &frame);
            }
            if let Some(id) = parser.take_last_event_id() {
                // An empty id says that the stream cannot be resumed.
                *last_event_id = Some(id).filter(|id| !id.is_empty());
            }
            if let Some(delay) = parser.take_retry_delay() {
                *self.retry_delay.lock() = delay.max(MIN_DELAY);
            }
            web::check_size(parser.buffered_bytes(), MAX_FRAME_BYTES)?;
        }
        Ok(())
    }

    /// What a response that is no success means.
    fn error_of(
        &self,
        connection: &Connection,
        status: StatusCode,
        retry_after: Option<Duration>,
        body: &str,
    ) -> Error {
        let http_error = |message| Error::Http { status: status.as_u16(), message, retry_after };
        if status == StatusCode::NOT_FOUND && self.has_session() {
            return http_error("the session has ended".to_owned());
        }
        let Some(error) = json_rpc_error_in(body) else {
            return http_error(body.trim().chars().take(MAX_QUOTED_CHARS).collect());
        };
        connection.tap(Direction::Received, body.as_bytes());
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
        // The text is not repeated, since it may have a key in it.
        _ => Err(Error::Unreachable("its address is not an http:// or https:// URL".to_owned())),
    }
}

fn header_text<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

fn is_event_stream(response: &Response) -> bool {
    let content_type = header_text(response, CONTENT_TYPE.as_str()).unwrap_or_default();
    content_type.to_ascii_lowercase().starts_with("text/event-stream")
}

fn json_in(body: &str) -> Option<Value> {
    Raw::parse(body, usize::MAX)?.decode().ok()
}

fn json_rpc_error_in(body: &str) -> Option<ErrorObject> {
    ErrorObject::deserialize(&json_in(body)?["error"]).ok()
}
