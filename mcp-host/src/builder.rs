//! Setting up a connection.

use std::{fmt, process::Command, sync::Arc, time::Duration};

use mcp_protocol::{Capabilities, Revision, lifecycle::Implementation, reporting::LogLevel};
use serde_json::json;
use tokio::io::{AsyncRead, AsyncWrite};

use crate::{Answers, Direction, Error, Host, connection::Connection, era, transport::stream};

pub(crate) type Tap = Arc<dyn Fn(Direction, &str) + Send + Sync>;

/// A [`Host`] before it has connected.
#[derive(Clone)]
#[must_use]
pub struct HostBuilder {
    pub(crate) info: Implementation,
    pub(crate) capabilities: Capabilities,
    pub(crate) revision: Option<Revision>,
    pub(crate) timeout: Duration,
    pub(crate) log_level: Option<LogLevel>,
    pub(crate) progress: bool,
    #[cfg(feature = "http")]
    token: Option<String>,
    pub(crate) tap: Option<Tap>,
}

impl Host {
    /// Starts a host that calls itself `info`.
    pub fn builder(info: Implementation) -> HostBuilder {
        HostBuilder {
            info,
            capabilities: Capabilities::default(),
            revision: None,
            timeout: Duration::from_secs(60),
            log_level: None,
            progress: false,
            #[cfg(feature = "http")]
            token: None,
            tap: None,
        }
    }
}

impl HostBuilder {
    /// Speaks this revision or none. Without it, the newest that the server has is used.
    pub fn revision(mut self, revision: impl Into<Option<Revision>>) -> Self {
        self.revision = revision.into();
        self
    }

    /// Tells the server that this seat answers questions. Someone must then
    /// [take them](crate::Seat::next_question).
    pub fn answers<D: Answers>(mut self, _seat: D) -> Self {
        D::CAPABILITIES.iter().for_each(|path| self.capabilities.set(path, json!({})));
        self
    }

    /// Tells the server that the host knows an extension.
    pub fn extension(mut self, id: &str, settings: serde_json::Value) -> Self {
        self.capabilities.set(&["extensions", id], settings);
        self
    }

    /// How long a request may take, a minute by default. Time spent on the server's questions does not count.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Asks for log messages of this level and above, as [notices](Host::notices).
    pub fn log_level(mut self, level: LogLevel) -> Self {
        self.log_level = Some(level);
        self
    }

    /// Asks for the progress of every request, as [notices](Host::notices).
    pub fn progress(mut self) -> Self {
        self.progress = true;
        self
    }

    /// Shows every frame to `tap` as it passes.
    pub fn on_wire(mut self, tap: impl Fn(Direction, &str) + Send + Sync + 'static) -> Self {
        self.tap = Some(Arc::new(tap));
        self
    }

    /// Starts the server as a child process, and talks to it over its stdin and stdout.
    pub async fn spawn(self, command: Command) -> Result<Host, Error> {
        let mut command = tokio::process::Command::from(command);
        let mut start = || Connection::open(self.clone(), |this| stream::spawn(&mut command, this));
        match era::meet(start()?).await {
            // Some servers of the handshake era exit at any request that comes before `initialize`.
            Err(Error::Closed) if self.revision.is_none() => era::shake_hands(start()?).await,
            met => met,
        }
    }

    /// Sends `token` as a bearer token with every HTTP request. The URL must then be https, or on loopback.
    #[cfg(feature = "http")]
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.token = Some(token.into());
        self
    }

    /// Connects to the Streamable HTTP endpoint at `url`.
    #[cfg(feature = "http")]
    pub async fn http(mut self, url: &str) -> Result<Host, Error> {
        let token = self.token.take();
        era::meet(Connection::open(self, |this| {
            crate::transport::http::open(url, token.as_deref(), this)
        })?)
        .await
    }

    /// Talks to a server over a pair of streams, such as those of `mcp_runtime::Server::connect`.
    pub async fn connect(
        self,
        (input, output): (
            impl AsyncRead + Send + Unpin + 'static,
            impl AsyncWrite + Send + Unpin + 'static,
        ),
    ) -> Result<Host, Error> {
        era::meet(Connection::open(self, |this| Ok(stream::open(input, output, None, this)))?).await
    }
}

impl fmt::Debug for HostBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HostBuilder").field("info", &self.info).finish_non_exhaustive()
    }
}
