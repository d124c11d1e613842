//! Reading the envelope.
#![allow(clippy::unwrap_used, clippy::panic)]

use mcp_protocol::{
    Revision,
    jsonrpc::{ErrorObject, Frame, Message, write::Failure},
};

fn describe(frame: &[u8]) -> String {
    match Frame::parse(frame, 8, 100) {
        Ok(Frame::Batch(items)) => format!("batch of {}", items.len()),
        Ok(Frame::Message(Message::Request(r))) => {
            format!("request {} {} {}", r.id, r.method, serde_json::to_string(&r.params).unwrap())
        }
        Ok(Frame::Message(Message::Notification { method, .. })) => {
            format!("notification {method}")
        }
        Ok(Frame::Message(Message::Response(r))) => format!("response ok={}", r.outcome.is_ok()),
        Err(bad) => {
            format!("{} id={}", bad.error.code, bad.id.map_or("none".into(), |id| id.to_string()))
        }
    }
}

#[track_caller]
fn check(frame: &str, expected: &str) {
    assert_eq!(describe(frame.as_bytes()), expected);
}

#[test]
fn well_formed_frames_are_told_apart() {
    check(
        r#"{"jsonrpc":"2.0","id":1,"method":"a/b","params":{"x":[1]}}"#,
        r#"request 1 a/b {"x":[1]}"#,
    );
    check(r#"{"method":"a\/b","params":null,"id":"1","jsonrpc":"2.0"}"#, r#"request "1" a/b {}"#);
    check(
        r#"{"jsonrpc":"2.0","id":18446744073709551615,"method":"m"}"#,
        "request 18446744073709551615 m {}",
    );
    check("\u{feff} {\"jsonrpc\":\"2.0\",\"method\":\"m\"}\r", "notification m");
    check(r#"{"jsonrpc":"2.0","id":1,"result":{}}"#, "response ok=true");
    check("[1,2]", "batch of 2");
}

#[test]
fn a_malformed_request_keeps_its_id_when_it_has_one() {
    check("{", "-32700 id=none");
    check("7", "-32600 id=none");
    check(r#"{"id":1,"method":"m"}"#, "-32600 id=1");
    check(r#"{"jsonrpc":"2.0","id":1}"#, "-32600 id=1");
    check(r#"{"jsonrpc":"2.0","id":1,"method":5}"#, "-32600 id=1");
    check(r#"{"jsonrpc":"2.0","id":null,"method":"m"}"#, "-32600 id=none");
    check(r#"{"jsonrpc":"2.0","id":1.5,"method":"m"}"#, "-32600 id=none");
    check(r#"{"jsonrpc":"2.0","id":1,"method":"m","method":"n"}"#, "-32600 id=1");
    check(r#"{"jsonrpc":"2.0","id":1,"method":"m","params":[1]}"#, "-32602 id=1");
    assert_eq!(describe(b"{\"a\":\"\xff\"}"), "-32700 id=none");
    assert!(Message::parse(r#"["2.0",1,"m",{},null,null]"#).is_err());
}

#[test]
fn broken_notifications_and_answers_are_not_answered() {
    check(r#"{"jsonrpc":"2.0","method":"m","params":7}"#, "notification m");
    check(r#"{"jsonrpc":"2.0","id":null,"error":"boom"}"#, "response ok=false");
}

#[test]
fn nesting_is_limited_but_brackets_in_strings_do_not_count() {
    let nested = |depth: usize| {
        let x = "[".repeat(depth - 2) + &"]".repeat(depth - 2);
        format!(r#"{{"jsonrpc":"2.0","id":1,"method":"m","params":{{"x":{x}}}}}"#)
    };
    assert!(describe(nested(8).as_bytes()).starts_with("request"));
    check(&nested(9), "-32600 id=1");
    check(&nested(1_000_000), "-32600 id=1");
    check(r#"{"jsonrpc":"2.0","method":"m","params":{"x":"\"[[[[[[[[[[[["}}"#, "notification m");
}

#[test]
fn an_error_with_no_id_has_null_on_the_three_oldest_revisions_only() {
    let error = ErrorObject::new(-32700, "x");
    let has_id = |revision: &Revision| {
        serde_json::to_value(Failure::new(None, &error, *revision)).unwrap().get("id").is_some()
    };
    assert_eq!(
        Revision::ALL.iter().map(has_id).collect::<Vec<_>>(),
        [true, true, true, false, false]
    );
}
