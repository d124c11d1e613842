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
            format!("request {} {} {}", r.id, r.method, r.params.raw().json())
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
    let Ok(Frame::Batch(items)) = Frame::parse(br#"[["2.0",1,"m",{},null,null]]"#, 8, 100) else {
        panic!()
    };
    assert!(Message::of_batch(items[0]).is_err());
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

#[test]
fn the_number_of_values_is_limited_wherever_the_id_stands() {
    let with = |count: usize| {
        format!(
            r#"{{"jsonrpc":"2.0","method":"m","params":{{"x":[{}0]}},"id":1}}"#,
            "0,".repeat(count - 6)
        )
    };
    assert!(describe(with(100).as_bytes()).starts_with("request"));
    check(&with(101), "-32600 id=1");
}

#[test]
fn a_member_is_found_however_its_name_is_spelled() {
    let frame = br#" { "jsonrpc" : "2.0", "\u0069d" : -1, "method":"m",
        "params" : { "a":1, "\u0061" : "x\ty", "b":null } } "#;
    let Ok(Frame::Message(Message::Request(request))) = Frame::parse(frame, 8, 100) else {
        panic!()
    };
    let params = request.params.to_static();
    assert_eq!(
        (request.id.to_string(), params.text("a").unwrap(), params.get("b")),
        ("-1".into(), "x\ty".into(), None)
    );
}

/// Every one-byte change to a text that has each kind of token.
#[test]
fn it_takes_for_json_exactly_what_serde_does() {
    let text = concat!(
        r#" {"a long name, with é":[-0.5e+10,10,0E-1,true,false,null,{},[]],"#,
        r#" "\"\\\/\b\u00e9":"\n"} "#
    )
    .as_bytes();
    for at in 0..text.len() {
        for change in (0..128).map(|byte| vec![byte]).chain([vec![], vec![text[at]; 2]]) {
            let changed = [&text[..at], &change, &text[at + 1..]].concat();
            let is_json = str::from_utf8(&changed)
                .is_ok_and(|it| serde_json::from_str::<serde::de::IgnoredAny>(it).is_ok());
            assert_eq!(
                !describe(&changed).starts_with("-32700"),
                is_json,
                "{}",
                changed.escape_ascii()
            );
        }
    }
}

#[test]
fn json_cannot_be_smuggled_past_the_limits_under_serde_s_own_name() {
    for name in ["$serde_json::private::RawValue", r"\u0024serde_json::private::RawValue"] {
        let smuggler = format!(r#"{{"{name}":"[[[[[[[[[[]]]]]]]]]]"}}"#);
        assert!(smuggler.parse::<serde_json::Value>().unwrap().is_array());
        check(
            &format!(r#"{{"jsonrpc":"2.0","id":1,"method":"m","params":{{"x":{smuggler}}}}}"#),
            "-32600 id=1",
        );
        assert_eq!(mcp_protocol::jsonrpc::Raw::parse(&smuggler, 100), None);
    }
}
