//! A frame at each limit and one past it, with words that the answer must have.

use bench::work::{STATELESS, call, request};
use serde_json::json;

const FRAME_BYTES: usize = 16 << 20;
const FRAME_VALUES: usize = 250_000;
const NESTING: usize = 64;

pub(crate) struct Frame {
    pub(crate) method: &'static str,
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) answer: &'static str,
}

pub(crate) fn all() -> [Frame; 14] {
    let quote = |text: String, answer| Frame {
        method: "tools/call",
        name: "get_quote".to_owned(),
        text,
        answer,
    };
    let usual = call(1, "get_quote", json!({ "room": "?", "tier": "pro", "hours": 1 }));
    let with_room = |room: String| usual.replace(r#""?""#, &room);
    let of_length = |bytes: usize| {
        with_room(
            format!(r#""{}""#, "é".repeat((bytes - usual.len()) / 2))
                + " ".repeat(1 + (bytes - usual.len()) % 2).as_str(),
        )
    };
    // The envelope, `params` and `arguments` are three levels.
    let nested = |levels: usize| with_room("[".repeat(levels - 3) + &"]".repeat(levels - 3));
    let crowded = |values: usize| with_room(format!("[{}{{}}]", r#"{"a":0},"#.repeat(values / 2)));
    let with_id = |bytes: usize| call("i".repeat(bytes), "get_quote", json!({}));
    let read = |bytes: usize, answer| {
        let name = format!("reservo://rooms/{}", "r".repeat(bytes - 16));
        Frame {
            method: "resources/read",
            text: request(STATELESS, 1, "resources/read", json!({ "uri": name })),
            name,
            answer,
        }
    };
    [
        quote(of_length(FRAME_BYTES), "There is no room"),
        quote(of_length(FRAME_BYTES + 1), "limit of 16777216 bytes"),
        quote(nested(NESTING), "it takes one of"),
        quote(nested(NESTING + 1), "limit of 64 levels"),
        quote(nested(FRAME_BYTES / 4), "limit of 64 levels"),
        quote(crowded(FRAME_VALUES - 100), "it takes one of"),
        quote(crowded(FRAME_VALUES), "limit of 250000 values"),
        quote(crowded(FRAME_BYTES / 5), "limit of 250000 values"),
        quote(
            usual.replace(
                r#""hours":1"#,
                &format!(r#""hours":"[{}0]""#, "[0],".repeat(FRAME_BYTES / 5)),
            ),
            "it takes a number",
        ),
        quote(with_room(r#"{"$serde_json::private::RawValue":"[]"}"#.to_owned()), "reserves"),
        quote(with_id(1024), "is missing"),
        quote(with_id(1025), "up to 1024 bytes"),
        read(8192, "There is no room"),
        read(8193, "limit of 8192 bytes"),
    ]
}
