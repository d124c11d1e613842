//! Checking that a stateless request's headers say what its body says.
//!
//! A proxy may have routed or authorized the request by its headers alone, so a difference is refused.

use mcp_protocol::{
    Feature, Method, headers,
    jsonrpc::{Fields, code},
    lifecycle::Initialize,
    meta::{CLIENT_CAPABILITIES, PROTOCOL_VERSION},
};
use serde_json::Value;

use super::era::{named_revision, unintroduced};
use crate::{Error, Identity, Quoted, Route};

/// The headers of a transport that has them.
pub(crate) trait Headers: Sync {
    /// The header `name`, given in lower case. An error if it is repeated or not plain ASCII.
    fn single(&self, name: &str) -> Result<Option<&str>, ()>;
}

pub(super) fn check_version(
    sent: Option<&dyn Headers>,
    method: &str,
    in_body: Option<&str>,
) -> Result<(), Error> {
    let Some(sent) = sent else { return Ok(()) };
    match (in_body, sent.single(headers::PROTOCOL_VERSION)) {
        (Some(version), Ok(Some(named))) if version == named => Ok(()),
        (Some(_), header) => Err(mismatch(headers::PROTOCOL_VERSION, header, in_body)),
        // `initialize` may come from the future, and is then offered what there is.
        (None, Ok(Some(named))) if method != Initialize::NAME => {
            match named_revision(named)?.has(Feature::Handshake) {
                true => Ok(()),
                false => Err(unintroduced(&[PROTOCOL_VERSION, CLIENT_CAPABILITIES])),
            }
        }
        (None, header @ Err(())) => Err(mismatch(headers::PROTOCOL_VERSION, header, None)),
        (None, _) => Ok(()),
    }
}

pub(super) fn check_method(sent: &dyn Headers, method: &str) -> Result<(), Error> {
    exactly(sent, headers::METHOD, method)
}

pub(super) fn check_params(
    sent: &dyn Headers,
    route: &Route,
    params: &Fields<'_>,
    identity: &Identity,
) -> Result<(), Error> {
    if let Some(subject) = route.subject.and_then(|key| params.text(key)) {
        encoded(sent, headers::NAME, Some(&subject), |text| text == subject)?;
    }
    for (name, value) in route.mirror.iter().flat_map(|mirror| mirror(params, identity).0) {
        let shown =
            value.as_ref().map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
        // `42.0` and `42` are the same number. A proxy could not tell greater ones from their neighbours.
        let number = value.as_ref().and_then(Value::as_f64);
        if number.is_some_and(|it| it.abs() >= 2_f64.powi(53)) {
            let message =
                format!("The argument in the header `{name}` must be less than 2^53 either way.");
            return Err(Error::protocol(code::HEADER_MISMATCH, message));
        }
        encoded(sent, &name.to_ascii_lowercase(), shown.as_deref(), |text| {
            Some(text) == shown.as_deref() || number.is_some() && text.parse().ok() == number
        })?;
    }
    Ok(())
}

fn exactly(sent: &dyn Headers, name: &str, body: &str) -> Result<(), Error> {
    match sent.single(name) {
        Ok(Some(value)) if value == body => Ok(()),
        header => Err(mismatch(name, header, Some(body))),
    }
}

/// For a header whose value may be wrapped in base64.
fn encoded(
    sent: &dyn Headers,
    name: &str,
    body: Option<&str>,
    matches: impl FnOnce(&str) -> bool,
) -> Result<(), Error> {
    match sent.single(name) {
        Ok(None) if body.is_none() => Ok(()),
        Ok(Some(value)) if headers::decode(value).is_some_and(|text| matches(&text)) => Ok(()),
        header => Err(mismatch(name, header, body)),
    }
}

fn mismatch(name: &str, header: Result<Option<&str>, ()>, body: Option<&str>) -> Error {
    let header = match header {
        Ok(Some(value)) => Quoted(value).to_string(),
        Ok(None) => "missing".to_owned(),
        Err(()) => "repeated or not plain ASCII".to_owned(),
    };
    let body = body.map_or("no such value".to_owned(), |text| Quoted(text).to_string());
    Error::protocol(
        code::HEADER_MISMATCH,
        format!("The header `{name}` is {header}, but the body has {body}."),
    )
}
