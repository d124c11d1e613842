//! A template and a URI, a line each: nothing fails, and what is encoded into a URI comes out as it went in.
#![no_main]

use fuzz::{ask, server};
use mcp_resources::{ResourceInfo, Resources, encode_variable, from_fn};
use serde_json::{Map, Value, json};

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

fn check(text: &str) {
    let (first, second) = text.split_once('\n').unwrap_or((text, ""));
    read(first, second);
    if !first.is_empty() {
        let uri =
            format!("x://rooms/{0}/on/{0}?b={1}", encode_variable(first), encode_variable(second));
        let found = read("x://rooms/{a}/on/{a}{?b,c}", &uri);
        assert!(uri.len() > 8192 || found == Some(json!({ "a": first, "b": second })), "{found:?}");
    }
}

fn read(template: &str, uri: &str) -> Option<Value> {
    let echo = async |variables: Map<String, Value>, _| Ok(Value::from(variables).to_string());
    let server = server(Resources::new().with(from_fn(ResourceInfo::new(template, "echo"), echo)))?;
    ask(&server, "resources/read", json!({ "uri": uri }))["result"]["contents"][0]["text"]
        .as_str()?
        .parse()
        .ok()
}
