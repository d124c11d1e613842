//! The server's URL: the headers that every request to it has, and reading its responses.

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
    Client, RequestBuilder, Response, StatusCode, Url,
    header::{ACCEPT, CONTENT_TYPE},
};
use serde::Deserialize;
use serde_json::Value;

use super::events::Events;
use crate::{Direction, Error, connection::Connection, transport::MOST_FRAME_BYTES};

/// A server that asks for no pause at all does not get a host that spins.
const LEAST_RETRY: Duration = Duration::from_millis(50);

/// Some firewalls block a request that has none.
const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));

pub(super) struct Target {
    client: Client,
    url: Url,
    token: Option<String>,
    pub(super) session: Mutex<Option<String>>,
    /// How long the server wants us to wait before a stream is opened again.
    pub(super) retry: Mutex<Duration>,
    connection: Weak<Connection>,
}

impl Target {
    pub(super) fn new(
        url: &str,
        token: Option<&str>,
        connection: Weak<Connection>,
    ) -> Result<Self, Error> {
        let parsed = Url::parse(url).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let url = parsed.ok_or_else(|| {
            Error::Unreachable(format!("`{url}` is not an http:// or https:// URL"))
        })?;
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        if token.is_some() && url.scheme() == "http" && !is_loopback {
            return Err(Error::Unreachable(format!(
                "a token is not sent to {host} in the clear; use https://"
            )));
        }
        // A redirect could carry the token somewhere else.
        let mut client =
            Client::builder().user_agent(USER_AGENT).redirect(reqwest::redirect::Policy::none());
        if url.scheme() == "http" {
            // This needs no certificates, which a machine may lack.
            client = client.tls_certs_only([]);
        }
        if is_loopback {
            client = client.no_proxy();
        }
        Ok(Self {
            client: client.build().map_err(failure)?,
            url,
            token: token.map(str::to_owned),
            session: Mutex::default(),
            retry: Mutex::new(Duration::from_secs(1)),
            connection,
        })
    }

    pub(super) fn connection(&self) -> Result<Arc<Connection>, Error> {
        self.connection.upgrade().ok_or(Error::Closed)
    }

    /// With no `revision` it is the first of a session, and names none.
    pub(super) fn request(
        &self,
        method: reqwest::Method,
        revision: Option<Revision>,
    ) -> RequestBuilder {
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
    pub(super) async fn read(&self, mut response: Response) -> Result<(), Error> {
        let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
        let (status, is_stream) = (
            response.status(),
            kind.is_some_and(|it| it.to_ascii_lowercase().starts_with("text/event-stream")),
        );
        let (mut events, mut body) = (Events::default(), Vec::new());
        while let Some(chunk) = response.chunk().await.map_err(failure)? {
            if is_stream {
                let connection = self.connection()?;
                events.feed(&chunk, |frame| connection.receive(frame));
                if let Some(retry) = events.retry.take() {
                    *self.retry.lock() = retry.max(LEAST_RETRY);
                }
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

/// The innermost cause is the one that says something: "Connection refused".
pub(super) fn failure(error: reqwest::Error) -> Error {
    let causes =
        std::iter::successors(Some(&error as &dyn std::error::Error), |cause| cause.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    if error.is_connect() || error.is_builder() {
        Error::Unreachable(cause)
    } else {
        Error::Interrupted(cause)
    }
}
