//! `mcp_protocol::headers`, as released in 0.1.0.

use std::{
    borrow::Cow,
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    JsonObject,
    headers::{InvalidMirror, Mirror},
};
use serde_json::Value;

const _: &str = mcp_protocol::headers::PROTOCOL_VERSION;
const _: &str = mcp_protocol::headers::SESSION_ID;
const _: &str = mcp_protocol::headers::METHOD;
const _: &str = mcp_protocol::headers::NAME;

fn functions() {
    let _: fn(&str) -> Cow<'_, str> = mcp_protocol::headers::encode;
    let _: fn(&str) -> Option<Cow<'_, str>> = mcp_protocol::headers::decode;
}

fn mirror() {
    implements!(Mirror: Debug + Clone + PartialEq + Eq);
    implements!(Mirror: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&JsonObject) -> Result<Vec<Mirror>, InvalidMirror> = Mirror::find_all;
    let _: fn(&Mirror) -> &str = Mirror::header;
    let _: fn(&Mirror, &Value) -> Option<Value> = Mirror::value;
}

fn invalid_mirror() {
    implements!(InvalidMirror: Debug + Clone + PartialEq + Eq + std::error::Error + Display);
    implements!(InvalidMirror: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
}
