//! The error of a handler: a meaning, such as "not found", whose JSON-RPC code is chosen later.

use std::fmt;

use mcp_protocol::{
    Revision,
    jsonrpc::{ErrorObject, code},
    not_found_code,
};
use serde_json::Value;

use super::text::with_sources;

// The spec has no codes for these, and wants new ones outside JSON-RPC's range. They borrow HTTP's numbers.
pub(crate) const FORBIDDEN: i64 = 403;
pub(crate) const BUSY: i64 = 429;
pub(crate) const TIMED_OUT: i64 = 504;

// Keys of an error's data, which HTTP repeats in its headers.
pub(crate) const RETRY_AFTER_MS: &str = "retryAfterMs";
pub(crate) const REQUIRED_SCOPES: &str = "requiredScopes";

/// Why a handler stopped.
///
/// The caller reads the message, and is often a model that will try again: say what was wrong and what
/// would work. `?` turns any [`std::error::Error`] into [`ErrorKind::Failed`] with that error's text, so
/// use `.map_err(Error::internal)` for what a caller should not see. [`OrFail`](crate::OrFail) adds context, and takes
/// `anyhow`'s errors, boxed ones and `None` too.
#[derive(Debug, Clone)]
pub struct Error(Box<Inner>);

#[derive(Debug, Clone)]
struct Inner {
    kind: ErrorKind,
    message: String,
    data: Option<Box<Value>>,
    /// Set for [`ErrorKind::Protocol`] alone.
    code: Option<i64>,
}

/// The meaning of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is wrong.
    InvalidArgument,
    /// What was named does not exist, or not for this caller.
    NotFound,
    /// The request was understood and could not be done.
    Failed,
    /// The caller may not do this.
    Forbidden,
    /// The caller lacks a scope, and may sign in again to get it.
    MissingScope,
    /// A limit was reached. Later, the same request may work.
    Busy,
    /// It took too long.
    TimedOut,
    /// The server is at fault.
    Internal,
    /// The client lacks a capability: it cannot be asked this kind of question, or does not know an extension.
    CannotAsk,
    /// No failure: a question is open. Return it, and the handler runs again with the answer.
    InputRequired,
    /// The client broke the protocol.
    Protocol,
}

impl Error {
    /// An error of any kind.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Inner { kind, message: message.into(), data: None, code: None }))
    }

    /// An [`ErrorKind::InvalidArgument`].
    pub fn invalid_argument(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    /// An [`ErrorKind::NotFound`].
    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    /// An [`ErrorKind::Failed`].
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Failed, message)
    }

    /// An [`ErrorKind::Internal`]. `cause` goes to the server's log, and not to the caller.
    ///
    /// An error of `anyhow` or `eyre` is logged with all its causes. Other errors' text leaves those out, so give
    /// them to [`internal_with_sources`](Self::internal_with_sources).
    pub fn internal(cause: impl fmt::Display) -> Self {
        crate::log::internal_error(format_args!("{cause:#}"));
        Self::new(ErrorKind::Internal, "The server failed on this request; its log has the cause.")
    }

    /// Like [`internal`](Self::internal), and logs each [source](std::error::Error::source) of `error` too.
    pub fn internal_with_sources<'a>(error: impl Into<Box<dyn std::error::Error + 'a>>) -> Self {
        Self::internal(with_sources(&*error.into()))
    }

    pub(crate) fn protocol(code: i64, message: impl Into<String>) -> Self {
        let mut error = Self::new(ErrorKind::Protocol, message);
        error.0.code = Some(code);
        error
    }

    pub(crate) fn invalid_params(message: impl Into<String>) -> Self {
        Self::protocol(code::INVALID_PARAMS, message)
    }

    /// Adds details for a program to read.
    #[must_use]
    pub fn with_data(mut self, data: Value) -> Self {
        self.0.data = Some(Box::new(data));
        self
    }

    /// What it means.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What the caller reads.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// An error that goes out exactly as `error`, such as one that was stored or that another server gave.
    pub fn from_json_rpc(error: ErrorObject) -> Self {
        let mut converted = Self::protocol(error.code, error.message);
        converted.0.data = error.data;
        converted
    }

    /// The one place where a meaning becomes a number.
    pub(crate) fn into_wire(self, method: &str, revision: Revision) -> ErrorObject {
        let Inner { kind, message, data, code } = *self.0;
        let code = match kind {
            ErrorKind::InvalidArgument => code::INVALID_PARAMS,
            ErrorKind::NotFound => not_found_code(method, revision),
            ErrorKind::Forbidden | ErrorKind::MissingScope => FORBIDDEN,
            ErrorKind::Busy => BUSY,
            ErrorKind::TimedOut => TIMED_OUT,
            ErrorKind::CannotAsk => code::MISSING_CAPABILITY,
            ErrorKind::Protocol => code.unwrap_or(code::INVALID_REQUEST),
            ErrorKind::Failed | ErrorKind::Internal | ErrorKind::InputRequired => {
                code::INTERNAL_ERROR
            }
        };
        let mut error = ErrorObject::new(code, message);
        error.data = data;
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

// This is why `Error` is no `std::error::Error` itself: the two impls would overlap.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::failed(error.to_string())
    }
}

impl From<Error> for Box<dyn std::error::Error + Send + Sync> {
    fn from(error: Error) -> Self {
        error.0.message.into()
    }
}

impl From<Error> for Box<dyn std::error::Error> {
    fn from(error: Error) -> Self {
        error.0.message.into()
    }
}
