//! Header mirroring: checking that a stateless request's headers say what its body says.
//!
//! A proxy may have routed or authorized the request by its headers alone, so a difference is refused.

use mcp_protocol::{
    Feature, Method, headers,
    jsonrpc::{Fields, code},
    lifecycle::Initialize,
    meta::{CLIENT_CAPABILITIES, PROTOCOL_VERSION},
};
use serde_json::Value;

use super::version::{missing_meta, parse_revision};
use crate::{Error, Identity, Quoted, seam::RouteSettings};

/// From here on, a proxy that reads numbers as floats could not tell one from its neighbours.
const MIN_INEXACT_NUMBER: f64 = (1_u64 << 53) as f64;

/// The headers of a transport that has them.
pub(crate) trait Headers: Sync {
    /// The header `name`, if it was sent.
    fn single(&self, name: &str) -> Result<Option<&str>, AmbiguousHeader>;
}

/// A header is repeated, or is not plain ASCII.
#[cfg_attr(not(feature = "http"), allow(dead_code))]
pub(crate) struct AmbiguousHeader;

pub(super) fn check_version(
    sent: &dyn Headers,
    method: &str,
    in_body: Option<&str>,
) -> Result<(), Error> {
    if let Some(version) = in_body {
        return check_plain(sent, headers::PROTOCOL_VERSION, version);
    }
    let in_header = sent.single(headers::PROTOCOL_VERSION);
    let in_header = in_header.map_err(|_| mismatch(sent, headers::PROTOCOL_VERSION, None))?;
    // `initialize` may name a revision from the future, and is then offered what there is.
    if let Some(version) = in_header
        && method != Initialize::NAME
        && !parse_revision(version)?.has(Feature::Handshake)
    {
        return Err(missing_meta(&[PROTOCOL_VERSION, CLIENT_CAPABILITIES]));
    }
    Ok(())
}

pub(super) fn check_method(sent: &dyn Headers, method: &str) -> Result<(), Error> {
    check_plain(sent, headers::METHOD, method)
}

pub(super) fn check_params(
    sent: &dyn Headers,
    route: &RouteSettings,
    params: &Fields<'_>,
    identity: &Identity,
) -> Result<(), Error> {
    if let Some(subject) = route.subject.and_then(|key| params.text(key)) {
        check_encoded(sent, headers::NAME, Some(&subject), |text| text == subject)?;
    }
    if let Some(mirror) = &route.mirror {
        for (name, argument) in mirror(params, identity).headers {
            check_argument(sent, &name, argument.as_ref())?;
        }
    }
    Ok(())
}

fn check_argument(sent: &dyn Headers, name: &str, argument: Option<&Value>) -> Result<(), Error> {
    let number = argument.and_then(Value::as_f64);
    if number.is_some_and(|number| number.abs() >= MIN_INEXACT_NUMBER) {
        let message =
            format!("The argument in the header `{name}` must be less than 2^53 either way.");
        return Err(Error::protocol(code::HEADER_MISMATCH, message));
    }

    let in_body = argument.map(|argument| match argument {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    });
    let is_same_text = |text: &str| Some(text) == in_body.as_deref();
    // `42.0` and `42` are the same number.
    let is_same_number = |text: &str| number.is_some_and(|number| text.parse() == Ok(number));
    let is_same = |text: &str| is_same_text(text) || is_same_number(text);
    check_encoded(sent, &name.to_ascii_lowercase(), in_body.as_deref(), is_same)
}

fn check_plain(sent: &dyn Headers, name: &str, in_body: &str) -> Result<(), Error> {
    match sent.single(name) {
        Ok(Some(value)) if value == in_body => Ok(()),
        _ => Err(mismatch(sent, name, Some(in_body))),
    }
}

/// For a header whose value may be wrapped in base64.
fn check_encoded(
    sent: &dyn Headers,
    name: &str,
    in_body: Option<&str>,
    is_same: impl FnOnce(&str) -> bool,
) -> Result<(), Error> {
    let agrees = match sent.single(name) {
        Ok(Some(value)) => headers::decode(value).is_some_and(|text| is_same(&text)),
        Ok(None) => in_body.is_none(),
        Err(AmbiguousHeader) => false,
    };
    if agrees { Ok(()) } else { Err(mismatch(sent, name, in_body)) }
}

fn mismatch(sent: &dyn Headers, name: &str, in_body: Option<&str>) -> Error {
    let header = match sent.single(name) {
        Ok(Some(value)) => Quoted(value).to_string(),
        Ok(None) => "missing".to_owned(),
        Err(AmbiguousHeader) => "repeated or not plain ASCII".to_owned(),
    };
    let body = match in_body {
        Some(text) => Quoted(text).to_string(),
        None => "no such value".to_owned(),
    };
    let message = format!("The header `{name}` is {header}, but the body has {body}.");
    Error::protocol(code::HEADER_MISMATCH, message)
}
