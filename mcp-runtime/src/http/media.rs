//! `Accept` and `Content-Type`, as loosely as hosts spell them.

use http::{HeaderMap, StatusCode, header};

use super::refusal::Refusal;

/// Which of the two kinds of response a client takes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Accepts {
    pub(super) json: bool,
    pub(super) events: bool,
}

pub(super) fn accepts(headers: &HeaderMap) -> Result<Accepts, Refusal> {
    let all = headers.get_all(header::ACCEPT);
    let mut values = all.iter();
    if values.next().is_some_and(|it| it == "application/json, text/event-stream")
        && values.next().is_none()
    {
        return Ok(Accepts { json: true, events: true });
    }
    let ranges = || {
        all.iter()
            .filter_map(|it| it.to_str().ok())
            .flat_map(|it| it.split(','))
            .filter(|it| !it.trim().is_empty())
    };
    // The most specific range that names a type decides, and `q=0` says no.
    let takes = |names: [&str; 4]| {
        let named = names.iter().find_map(|name| ranges().find(|range| names_type(range, name)));
        let refuses =
            |part: &str| part.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0_f32));
        named.map_or(ranges().next().is_none(), |range| !range.split(';').any(refuses))
    };
    let json = takes(["application/json", "application/*", "*/*", "*"]);
    let events = takes(["text/event-stream", "text/*", "*/*", "*"]);
    if json || events {
        return Ok(Accepts { json, events });
    }
    Err(Refusal::new(
        StatusCode::NOT_ACCEPTABLE,
        "Send `Accept: application/json, text/event-stream`.",
    ))
}

/// Some hosts put a semicolon between two types, where a comma belongs.
fn names_type(range: &str, name: &str) -> bool {
    range.split([';', ' ', '\t']).any(|part| part.eq_ignore_ascii_case(name))
}

/// A browser sends a form, plain text or no type from any page without asking first, so those are refused.
pub(super) fn check_content_type(headers: &HeaderMap) -> Result<(), Refusal> {
    let is_ours = match headers.get(header::CONTENT_TYPE).map(|it| it.to_str().unwrap_or_default())
    {
        None => !headers.contains_key(header::ORIGIN),
        Some("application/json") => true,
        Some(other) => {
            let kind =
                other.split([';', ',']).next().unwrap_or_default().trim().to_ascii_lowercase();
            kind.contains("/json") || kind.ends_with("+json") || kind == "text/event-stream"
        }
    };
    is_ours.then_some(()).ok_or_else(|| {
        Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "Send `Content-Type: application/json`.")
    })
}
