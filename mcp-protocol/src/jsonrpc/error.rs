//! Errors as they cross the wire.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

/// The error codes of JSON-RPC and MCP.
pub mod code {
    /// The frame is not JSON.
    pub const PARSE_ERROR: i64 = -32700;
    /// The JSON is not a request.
    pub const INVALID_REQUEST: i64 = -32600;
    /// The server has no such method.
    pub const METHOD_NOT_FOUND: i64 = -32601;
    /// The parameters are wrong, or name something that does not exist.
    pub const INVALID_PARAMS: i64 = -32602;
    /// The server failed.
    pub const INTERNAL_ERROR: i64 = -32603;
    /// The resource does not exist, in the handshake era.
    pub const RESOURCE_NOT_FOUND: i64 = -32002;
    /// An HTTP header is missing, or disagrees with the body that it mirrors.
    pub const HEADER_MISMATCH: i64 = -32020;
    /// The request needs something that the client did not declare.
    pub const MISSING_CAPABILITY: i64 = -32021;
    /// The server does not speak the request's revision.
    pub const UNSUPPORTED_VERSION: i64 = -32022;
}

/// The `error` of a response.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message} ({code})")]
#[non_exhaustive]
pub struct ErrorObject {
    /// The kind of error: see [`code`].
    pub code: i64,
    /// What was wrong.
    pub message: String,
    /// Details for a program.
    pub data: Option<Box<Value>>,
}

impl ErrorObject {
    /// An error with no data.
    pub fn new(code: i64, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), data: None }
    }

    setters!(data: Box<Value>);
}
