//! The scanner and serde agree on what is JSON, and on what a request says.
#![no_main]

use mcp_protocol::jsonrpc::{Frame, Message, code};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let text = str::from_utf8(bytes).ok().map(|it| it.strip_prefix('\u{feff}').unwrap_or(it));
    let is_json = text.is_some_and(|it| serde_json::from_str::<IgnoredAny>(it).is_ok());
    let whole = text.and_then(|it| serde_json::from_str::<Value>(it).ok());
    match Frame::parse(bytes, 16, 200) {
        Err(refusal)
            if ["the limit of", "reserves"].iter().any(|it| refusal.error.message.contains(it)) => {
        }
        Err(refusal) => assert_eq!(refusal.error.code != code::PARSE_ERROR, is_json),
        Ok(frame) => {
            assert!(is_json);
            match (frame, whole) {
                (_, None) => {}
                (Frame::Message(message), Some(whole)) => compare(message, &whole),
                (Frame::Batch(items), Some(whole)) => {
                    assert_eq!(Some(items.len()), whole.as_array().map(Vec::len));
                    for (at, item) in items.into_iter().enumerate() {
                        Message::of_batch(item).into_iter().for_each(|it| compare(it, &whole[at]));
                    }
                }
            }
        }
    }
}

fn compare(message: Message<'_>, whole: &Value) {
    let Message::Request(request) = message else { return };
    assert_eq!((&json!(request.id), &json!(request.method)), (&whole["id"], &whole["method"]));
    let params = request.params.to_static();
    for (name, value) in whole["params"].as_object().into_iter().flatten() {
        assert_eq!(&params.get(name).map_or(Value::Null, |raw| raw.decode().unwrap()), value);
        assert_eq!(params.text(name).as_deref(), value.as_str());
    }
}
