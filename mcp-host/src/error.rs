//! The error of a request that got no result.

use std::{io, time::Duration};

use mcp_protocol::jsonrpc::ErrorObject;

/// Why a request got no result. A tool that fails is not one of these: it gives a result with
/// `isError`.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The server answered with an error.
    #[error(transparent)]
    Server(#[from] ErrorObject),
    /// The server's program could not be started.
    #[error("cannot start `{program}`: {cause}")]
    #[non_exhaustive]
    Spawn {
        /// The program.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The server has exited, or has closed the connection. The request may have taken effect.
    #[error("the server has closed the connection")]
    Closed,
    /// No connection could be made to the server's URL, so the request was not sent.
    #[error("cannot reach the server: {0}")]
    Unreachable(String),
    /// The connection broke before the answer came. The request may have taken effect.
    #[error("the connection broke: {0}")]
    Interrupted(String),
    /// The server answered with an HTTP status that is no success, such as 401.
    #[error("HTTP {status}: {message}{}", advice_to_wait(*retry_after))]
    #[non_exhaustive]
    Http {
        /// The status.
        status: u16,
        /// What the server said.
        message: String,
        /// How long the server's `Retry-After` asks the host to wait.
        retry_after: Option<Duration>,
    },
    /// The server wants a token, and signing in has failed or was refused. The request has not run.
    #[error("cannot sign in: {0}")]
    SignIn(String),
    /// A file of servers cannot be used.
    #[error("{0}")]
    Config(String),
    /// No answer came in this time. The request was cancelled.
    #[error("the server did not answer within {0:?}")]
    Timeout(Duration),
    /// What the server sent is not what the protocol allows.
    #[error("the server broke the protocol: {0}")]
    Protocol(String),
    /// The server does not offer what was asked for.
    #[error("{0}")]
    Unsupported(String),
    /// A question of the server's was not answered, so its request cannot go on. In the handshake
    /// era the server is told instead, and the request ends as the server sees fit.
    #[error("the server asked a question, and {0}")]
    Unanswered(String),
    /// The work was cancelled on the server before it had a result.
    #[error("it was cancelled")]
    Cancelled,
}

impl Error {
    /// How long a busy server has asked the host to wait before it tries again.
    pub fn retry_after(&self) -> Option<Duration> {
        match self {
            Self::Http { retry_after, .. } => *retry_after,
            _ => None,
        }
    }

    /// Whether the request or its response was lost on the way.
    pub(crate) fn is_connection_failure(&self) -> bool {
        matches!(self, Self::Closed | Self::Unreachable(_) | Self::Interrupted(_))
    }

    /// Whether the same request could work later.
    pub(crate) fn may_be_transient(&self) -> bool {
        self.is_connection_failure() || matches!(self, Self::Http { status: 429 | 500.., .. })
    }

    pub(crate) fn no_changes_of(item: &str) -> Self {
        Self::Unsupported(format!("the server sends no changes of `{item}`"))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Protocol(error.to_string())
    }
}

fn advice_to_wait(retry_after: Option<Duration>) -> String {
    let advice = |delay: Duration| format!(" (try again in {} s)", delay.as_secs());
    retry_after.map(advice).unwrap_or_default()
}
