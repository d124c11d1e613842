//! `Accept` and `Content-Type`, as loosely as hosts spell them.

use http::{HeaderMap, StatusCode, header};

use super::refusal::Refusal;

// The media ranges that take each kind of response, the most specific first.
const JSON_RANGES: [&str; 4] = ["application/json", "application/*", "*/*", "*"];
const EVENT_RANGES: [&str; 4] = ["text/event-stream", "text/*", "*/*", "*"];

/// Which of the two kinds of response a client takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Accepts {
    pub(super) json: bool,
    pub(super) events: bool,
}

pub(super) fn accepts(headers: &HeaderMap) -> Result<Accepts, Refusal> {
    let mut sent = Vec::new();
    for value in headers.get_all(header::ACCEPT) {
        let ranges = value.to_str().unwrap_or_default().split(',').map(str::trim_ascii);
        sent.extend(ranges.filter(|range| !range.is_empty()));
    }
    let json = is_accepted(&sent, &JSON_RANGES);
    let events = is_accepted(&sent, &EVENT_RANGES);
    if json || events {
        return Ok(Accepts { json, events });
    }
    let why = "Send `Accept: application/json, text/event-stream`.";
    Err(Refusal::new(StatusCode::NOT_ACCEPTABLE, why))
}

/// The most specific range that was sent decides. With none at all, anything will do.
fn is_accepted(sent: &[&str], names: &[&str]) -> bool {
    for name in names {
        if let Some(range) = sent.iter().find(|range| has_name(range, name)) {
            return !has_zero_quality(range);
        }
    }
    sent.is_empty()
}

/// Some hosts put a semicolon between two types, where a comma belongs.
fn has_name(range: &str, name: &str) -> bool {
    let mut parts = range.as_bytes().split(|byte| matches!(byte, b';' | b' ' | b'\t'));
    parts.any(|part| part.eq_ignore_ascii_case(name.as_bytes()))
}

fn has_zero_quality(range: &str) -> bool {
    let mut qualities = range.split(';').filter_map(|part| part.trim_ascii().strip_prefix("q="));
    qualities.any(|quality| quality.parse() == Ok(0.0_f32))
}

/// A browser sends a form, plain text or no type from any page without asking first, so those are refused.
pub(super) fn check_content_type(headers: &HeaderMap) -> Result<(), Refusal> {
    let is_supported = match headers.get(header::CONTENT_TYPE) {
        Some(value) => may_be_json(value.to_str().unwrap_or_default()),
        None => !headers.contains_key(header::ORIGIN),
    };
    if is_supported {
        return Ok(());
    }
    Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "Send `Content-Type: application/json`."))
}

fn may_be_json(content_type: &str) -> bool {
    let first = content_type.split([';', ',']).next().unwrap_or_default();
    let media_type = first.trim_ascii().to_ascii_lowercase();
    media_type.contains("/json")
        || media_type.ends_with("+json")
        || media_type == "text/event-stream"
}
