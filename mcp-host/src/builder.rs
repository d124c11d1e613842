//! The builder of a [`Host`]: its options, and the three ways to connect.

use std::{fmt, process::Command, sync::Arc, time::Duration};

use mcp_protocol::{Revision, lifecycle::Implementation, reporting::LogLevel};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};

#[cfg(feature = "http")]
use crate::transport::http;
use crate::{
    connection::Connection,
    era,
    error::Error,
    extension::Extension,
    host::Host,
    options::{Direction, Options},
    questions::Answers,
    transport::stream,
};

/// A [`Host`] before it has connected.
#[derive(Clone)]
#[must_use]
pub struct HostBuilder {
    options: Options,
    extensions: Vec<Arc<dyn Extension>>,
    #[cfg(feature = "http")]
    token: Option<String>,
}

impl Host {
    /// Starts a host that calls itself `info`.
    pub fn builder(info: Implementation) -> HostBuilder {
        HostBuilder {
            options: Options::new(info),
            extensions: Vec::new(),
            #[cfg(feature = "http")]
            token: None,
        }
    }
}

impl HostBuilder {
    /// Speaks this revision or none. Without it, the newest that the server has is used.
    pub fn revision(mut self, revision: impl Into<Option<Revision>>) -> Self {
        self.options.pinned_revision = revision.into();
        self
    }

    /// Tells the server that this seat answers questions. Someone must then
    /// [take them](crate::Seat::next_question).
    pub fn answers<D: Answers>(mut self, _seat: D) -> Self {
        for path in D::CAPABILITIES {
            self.options.capabilities.set(path, json!({}));
        }
        self
    }

    /// Tells the server that the host knows an extension.
    pub fn extension(mut self, id: &str, settings: serde_json::Value) -> Self {
        self.options.capabilities.set(&["extensions", id], settings);
        self
    }

    /// Declares `extension` to the server, and puts it to work on the seats.
    pub fn with(mut self, extension: impl Extension) -> Self {
        self = self.extension(extension.id(), extension.settings());
        self.extensions.push(Arc::new(extension));
        self
    }

    /// How long a request may take, a minute by default. Time spent on the server's questions does
    /// not count.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = timeout;
        self
    }

    /// Asks for log messages of this level and above, as [notices](Host::notices).
    pub fn log_level(mut self, level: LogLevel) -> Self {
        self.options.log_level = Some(level);
        self
    }

    /// Asks for the progress of every request, as [notices](Host::notices).
    pub fn progress(mut self) -> Self {
        self.options.wants_progress = true;
        self
    }

    /// Shows every frame to `tap` as it passes.
    pub fn on_wire(mut self, tap: impl Fn(Direction, &str) + Send + Sync + 'static) -> Self {
        self.options.tap = Some(Arc::new(tap));
        self
    }

    /// Starts the server as a child process, and talks to it over its stdin and stdout.
    pub async fn spawn(self, command: Command) -> Result<Host, Error> {
        let mut command = tokio::process::Command::from(command);
        let mut start =
            || Connection::open(self.options.clone(), |weak| stream::spawn(&mut command, weak));
        let host = match era::negotiate(start()?).await {
            // Some servers of the handshake era exit at any request that comes before `initialize`.
            Err(Error::Closed) if self.options.pinned_revision.is_none() => {
                era::handshake(start()?).await
            }
            outcome => outcome,
        };
        Ok(self.finish(host?))
    }

    /// Sends `token` as a bearer token with every HTTP request. The URL must then be https, or on
    /// loopback.
    #[cfg(feature = "http")]
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into());
        self
    }

    /// Connects to the Streamable HTTP endpoint at `url`.
    #[cfg(feature = "http")]
    pub async fn http(self, url: &str) -> Result<Host, Error> {
        let token = self.token.as_deref();
        let connection =
            Connection::open(self.options.clone(), |weak| http::open(url, token, weak))?;
        Ok(self.finish(era::negotiate(connection).await?))
    }

    /// Talks to a server over a pair of streams, such as those of `mcp_runtime::Server::connect`.
    pub async fn connect(
        self,
        (input, output): (
            impl AsyncRead + Send + Unpin + 'static,
            impl AsyncWrite + Send + Unpin + 'static,
        ),
    ) -> Result<Host, Error> {
        let connection = Connection::open(self.options.clone(), |weak| {
            Ok(stream::open(input, output, None, weak))
        })?;
        Ok(self.finish(era::negotiate(connection).await?))
    }

    fn finish(&self, host: Host) -> Host {
        Host { extensions: self.extensions.as_slice().into(), ..host }
    }
}

impl fmt::Debug for HostBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostBuilder").field("info", &self.options.info).finish_non_exhaustive()
    }
}
