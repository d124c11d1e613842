//! A frame at each limit and one past it, with words that the answer must have.

use bench::messages::{STATELESS, call, request};
use serde_json::json;

const MAX_FRAME_BYTES: usize = 16 << 20;
const MAX_FRAME_VALUES: usize = 250_000;
const MAX_NESTING: usize = 64;

pub(crate) struct Frame {
    pub(crate) method: &'static str,
    /// What the header `Mcp-Name` mirrors.
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) expected: &'static str,
}

pub(crate) fn all() -> [Frame; 14] {
    [
        quote(of_length(MAX_FRAME_BYTES), "There is no room"),
        quote(of_length(MAX_FRAME_BYTES + 1), "limit of 16777216 bytes"),
        quote(with_nesting(MAX_NESTING), "it takes one of"),
        quote(with_nesting(MAX_NESTING + 1), "limit of 64 levels"),
        quote(with_nesting(MAX_FRAME_BYTES / 4), "limit of 64 levels"),
        quote(with_values(MAX_FRAME_VALUES - 100), "it takes one of"),
        quote(with_values(MAX_FRAME_VALUES), "limit of 250000 values"),
        quote(with_values(MAX_FRAME_BYTES / 5), "limit of 250000 values"),
        quote(with_values_inside_a_string(MAX_FRAME_BYTES / 5), "it takes a number"),
        quote(with_room(r#"{"$serde_json::private::RawValue":"[]"}"#), "reserves"),
        quote(with_id_of_length(1024), "is missing"),
        quote(with_id_of_length(1025), "up to 1024 bytes"),
        read_uri_of_length(8192, "There is no room"),
        read_uri_of_length(8193, "limit of 8192 bytes"),
    ]
}

fn quote(text: String, expected: &'static str) -> Frame {
    Frame { method: "tools/call", name: "get_quote".to_owned(), text, expected }
}

fn read_uri_of_length(bytes: usize, expected: &'static str) -> Frame {
    let prefix = "reservo://rooms/";
    let uri = format!("{prefix}{}", "r".repeat(bytes - prefix.len()));
    let text = request(STATELESS, 1, "resources/read", json!({ "uri": uri }));
    Frame { method: "resources/read", name: uri, text, expected }
}

/// A call of `get_quote` with any JSON text for its room.
fn with_room(json: &str) -> String {
    call(1, "get_quote", json!({ "room": "?", "tier": "pro", "hours": 1 })).replace(r#""?""#, json)
}

fn of_length(bytes: usize) -> String {
    let missing = bytes - with_room(r#""" "#).len();
    // The letter has two bytes, and a space makes up an odd length.
    let name = "é".repeat(missing / 2);
    let padding = " ".repeat(missing % 2);
    with_room(&format!(r#""{name}" {padding}"#))
}

fn with_nesting(levels: usize) -> String {
    // The envelope, `params` and `arguments` are three levels.
    let arrays = levels - 3;
    with_room(&format!("{}{}", "[".repeat(arrays), "]".repeat(arrays)))
}

fn with_values(count: usize) -> String {
    with_room(&format!("[{}{{}}]", r#"{"a":0},"#.repeat(count / 2)))
}

/// A server that mends a string into JSON must keep to the limit there too.
fn with_values_inside_a_string(count: usize) -> String {
    let hours = format!("[{}0]", "[0],".repeat(count));
    call(1, "get_quote", json!({ "room": "?", "tier": "pro", "hours": hours }))
}

fn with_id_of_length(bytes: usize) -> String {
    call("i".repeat(bytes), "get_quote", json!({}))
}
