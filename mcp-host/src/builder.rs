//! The builder of a [`Host`]: its options, and the three ways to connect.

use std::{fmt, process::Command, sync::Arc, time::Duration};

use mcp_protocol::{
    Application, Revision,
    input::{ListRootsResult, Root},
    lifecycle::Implementation,
    reporting::LogLevel,
};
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
    questions::{Answers, Asked},
    transport::stream,
};

/// A [`Host`] before it has connected.
#[derive(Clone)]
#[must_use]
pub struct HostBuilder {
    pub(crate) options: Options,
    pub(crate) extensions: Vec<Arc<dyn Extension>>,
    is_forms_only: bool,
    #[cfg(feature = "http")]
    http: http::Settings,
}

impl Host {
    /// Starts a host that calls itself `info`.
    pub fn builder(info: Implementation) -> HostBuilder {
        HostBuilder {
            options: Options::new(info),
            extensions: Vec::new(),
            is_forms_only: false,
            #[cfg(feature = "http")]
            http: http::Settings::default(),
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
        if self.is_forms_only { self.forms_only() } else { self }
    }

    /// Like [`answers`](Self::answers), and hands each question to `on_question` as it comes.
    ///
    /// That works while connecting too, when there are no seats yet. It must not block: for an answer
    /// that takes time, it passes the question on to a task or a channel.
    pub fn answers_with<D: Answers>(
        mut self,
        seat: D,
        on_question: impl Fn(Asked<D>) + Send + Sync + 'static,
    ) -> Self {
        *D::handler(&mut self.options.handlers) = Some(Arc::new(on_question));
        self.answers(seat)
    }

    /// Tells the server that the user's seat fills in forms, and opens no URLs.
    pub fn forms_only(mut self) -> Self {
        self.is_forms_only = true;
        self.options.capabilities.set(&["elicitation"], json!({ "form": {} }));
        self
    }

    /// Answers every question for the application's roots with these.
    pub fn roots(self, roots: impl IntoIterator<Item = Root>) -> Self {
        let roots = ListRootsResult::new(roots.into_iter().collect());
        self.answers_with(Application, move |asked| asked.answer(roots.clone()))
    }

    /// Checks each structured result against its tool's `outputSchema`, and each answer to a form
    /// against the form. A request fails if one does not fit. A raw result is not checked.
    #[cfg(feature = "validation")]
    pub fn check_schemas(mut self) -> Self {
        self.options.checks_schemas = true;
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

    /// How long a request may take, a minute by default. Time spent on the server's questions or on
    /// signing in does not count. A seat can [have its own](crate::Seat::with_timeout).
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
        self.http.token = Some(token.into());
        self
    }

    /// Sends this header with every HTTP request to the server. Its value is kept out of errors.
    #[cfg(feature = "http")]
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.http.headers.push((name.into(), value.into()));
        self
    }

    /// Signs in when the server asks for it, unless there is a [`token`](Self::token) or an
    /// `Authorization` [`header`](Self::header).
    #[cfg(feature = "oauth")]
    pub fn oauth(mut self, oauth: crate::oauth::OAuth) -> Self {
        self.http.oauth = Some(oauth);
        self
    }

    /// When a busy server answers with `Retry-After`, waits and sends the request again, for at most
    /// `max_wait` in all. Without this, the wait is [in the error](Error::retry_after).
    #[cfg(feature = "http")]
    pub fn wait_when_busy(mut self, max_wait: Duration) -> Self {
        self.http.max_wait = max_wait;
        self
    }

    /// Connects to the Streamable HTTP endpoint at `url`.
    #[cfg(feature = "http")]
    pub async fn http(self, url: &str) -> Result<Host, Error> {
        let connection =
            Connection::open(self.options.clone(), |weak| http::open(url, &self.http, weak))?;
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

    #[cfg(feature = "http")]
    pub(crate) fn without_secrets(mut self) -> Self {
        self.http.token = None;
        self.http.headers.clear();
        self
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
