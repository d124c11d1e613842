//! The scanner and serde agree on what is JSON, and on what a request says.
#![no_main]

use mcp_protocol::jsonrpc::{Frame, Message, code};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

fn check(bytes: &[u8]) {
    let text = str::from_utf8(bytes).ok().map(|text| text.strip_prefix('\u{feff}').unwrap_or(text));
    let is_json = text.is_some_and(|text| serde_json::from_str::<IgnoredAny>(text).is_ok());
    let frame = match Frame::parse(bytes, 16, 200) {
        Ok(frame) => frame,
        Err(refusal) => {
            let message = &refusal.error.message;
            let is_past_a_limit = message.contains("the limit of") || message.contains("reserves");
            if !is_past_a_limit {
                assert_eq!(refusal.error.code != code::PARSE_ERROR, is_json);
            }
            return;
        }
    };
    assert!(is_json);

    // A `Value` does not hold all that is JSON, such as a number too great for a float.
    let Some(whole) = text.and_then(|text| text.parse::<Value>().ok()) else { return };
    match frame {
        Frame::Message(message) => compare(message, &whole),
        Frame::Batch(items) => {
            assert_eq!(Some(items.len()), whole.as_array().map(Vec::len));
            for (index, item) in items.into_iter().enumerate() {
                if let Ok(message) = Message::of_batch(item) {
                    compare(message, &whole[index]);
                }
            }
        }
    }
}

fn compare(message: Message<'_>, whole: &Value) {
    let Message::Request(request) = message else { return };
    assert_eq!(json!(request.id), whole["id"]);
    assert_eq!(json!(request.method), whole["method"]);
    let params = request.params.to_static();
    for (name, value) in whole["params"].as_object().into_iter().flatten() {
        assert_eq!(&params.get(name).map_or(Value::Null, |raw| raw.decode().unwrap()), value);
        assert_eq!(params.text(name).as_deref(), value.as_str());
    }
}
