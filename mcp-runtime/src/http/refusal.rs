//! Turning a request away before it is a message.

use http::{HeaderName, HeaderValue, StatusCode, header};
use mcp_protocol::{
    Revision,
    jsonrpc::{ErrorObject, code, write::Failure},
};

use super::{Body, Response};

/// A status, with a JSON-RPC error that has no id for its body.
pub(super) struct Refusal(Box<Response>);

impl Refusal {
    pub(super) fn new(status: StatusCode, why: impl Into<String>) -> Self {
        Self::of(status, &ErrorObject::new(code::INVALID_REQUEST, why))
    }

    pub(super) fn of(status: StatusCode, error: &ErrorObject) -> Self {
        let body =
            serde_json::to_vec(&Failure::new(None, error, Revision::LATEST)).unwrap_or_default();
        let refusal = Self(Box::new(Body::json(status, body)));
        match status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                refusal.header(header::RETRY_AFTER, "1")
            }
            _ => refusal,
        }
    }

    pub(super) fn header(mut self, name: HeaderName, value: impl TryInto<HeaderValue>) -> Self {
        self.0.headers_mut().extend(value.try_into().ok().map(|value| (name, value)));
        self
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        *refusal.0
    }
}
