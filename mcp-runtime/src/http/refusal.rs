//! Turning a request away before it is a message.

use http::{HeaderName, HeaderValue, StatusCode, header};
use mcp_protocol::{
    Revision,
    jsonrpc::{ErrorObject, code, write::Failure},
};
use serde::Deserialize;
use serde_json::Value;

use super::body::{Body, Response};
use crate::{
    Error,
    error::{BUSY, FORBIDDEN, REQUIRED_SCOPES, RETRY_AFTER_MS},
};

/// A status, with a JSON-RPC error that has no id for its body.
pub(super) struct Refusal {
    response: Box<Response>,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, why: impl Into<String>) -> Self {
        Self::with_error(status, &ErrorObject::new(code::INVALID_REQUEST, why))
    }

    pub(super) fn with_error(status: StatusCode, error: &ErrorObject) -> Self {
        let failure = Failure::new(None, error, Revision::LATEST);
        let body = serde_json::to_vec(&failure).unwrap_or_default();
        let refusal = Self { response: Box::new(Body::json(status, body)) };
        match status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                refusal.header(header::RETRY_AFTER, "1")
            }
            _ => refusal,
        }
    }

    /// The refusal for an error of the kind `Busy`.
    pub(super) fn busy(error: Error) -> Self {
        let error = error.into_wire("", Revision::LATEST);
        let refusal = Self::with_error(StatusCode::TOO_MANY_REQUESTS, &error);
        match advice_header(&error) {
            Some((name, value)) => refusal.header(name, value),
            None => refusal,
        }
    }

    pub(super) fn header(mut self, name: HeaderName, value: impl TryInto<HeaderValue>) -> Self {
        if let Ok(value) = value.try_into() {
            self.response.headers_mut().insert(name, value);
        }
        self
    }
}

impl From<Refusal> for Response {
    fn from(refusal: Refusal) -> Self {
        *refusal.response
    }
}

/// The header that tells a client how to get past `error`.
pub(super) fn advice_header(error: &ErrorObject) -> Option<(HeaderName, HeaderValue)> {
    let detail = |key: &str| error.data.as_ref()?.get(key);
    match error.code {
        BUSY => {
            let millis = detail(RETRY_AFTER_MS).and_then(Value::as_u64).unwrap_or(1);
            Some((header::RETRY_AFTER, millis.div_ceil(1000).into()))
        }
        FORBIDDEN => {
            let scopes = Vec::<&str>::deserialize(detail(REQUIRED_SCOPES)?).ok()?.join(" ");
            let scopes = scopes.replace(['"', '\\'], "");
            let challenge = format!(r#"Bearer error="insufficient_scope", scope="{scopes}""#);
            Some((header::WWW_AUTHENTICATE, challenge.try_into().ok()?))
        }
        _ => None,
    }
}
