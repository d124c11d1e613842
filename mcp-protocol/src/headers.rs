//! The HTTP headers of MCP.
//!
//! A stateless request repeats parts of its body in headers, so that a proxy can route it unread. The
//! client writes them and the server checks them by the rules here.

mod mirror;

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};

pub use self::mirror::{InvalidMirror, Mirror};

/// The request's revision.
pub const PROTOCOL_VERSION: &str = "mcp-protocol-version";
/// The session, in the handshake era.
pub const SESSION_ID: &str = "mcp-session-id";
/// Mirrors `method`.
pub const METHOD: &str = "mcp-method";
/// Mirrors the [subject](crate::Method::SUBJECT).
pub const NAME: &str = "mcp-name";

/// `text` as a header's value: itself if that is safe, otherwise wrapped in base64.
pub fn encode(text: &str) -> Cow<'_, str> {
    let is_printable = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    let looks_wrapped = base64_inside(text).is_some();
    if is_printable && text.trim() == text && !looks_wrapped {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(format!("=?base64?{}?=", BASE64_STANDARD.encode(text)))
    }
}

/// The text that a header's value stands for, unless it is malformed.
pub fn decode(value: &str) -> Option<Cow<'_, str>> {
    let Some(base64) = base64_inside(value) else { return Some(Cow::Borrowed(value)) };
    let bytes = BASE64_STANDARD.decode(base64).ok()?;
    String::from_utf8(bytes).ok().map(Cow::Owned)
}

fn base64_inside(value: &str) -> Option<&str> {
    value.strip_prefix("=?base64?")?.strip_suffix("?=")
}
