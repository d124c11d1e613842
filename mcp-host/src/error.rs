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
    #[error("HTTP {status}: {message}")]
    #[non_exhaustive]
    Http {
        /// The status.
        status: u16,
        /// What the server said.
        message: String,
    },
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

/// The outcome of `work`, or [`Error::Timeout`].
pub(crate) async fn with_timeout<T>(
    timeout: Duration,
    work: impl Future<Output = Result<T, Error>>,
) -> Result<T, Error> {
    tokio::time::timeout(timeout, work).await.unwrap_or(Err(Error::Timeout(timeout)))
}
