//! What is mirrored in HTTP headers, and how.
#![allow(clippy::unwrap_used)]

use mcp_protocol::headers::{Mirror, decode, encode};
use serde_json::{Value, json};

fn mirrors(properties: Value) -> Result<Vec<Mirror>, String> {
    let schema = json!({"type": "object", "properties": properties});
    Mirror::find_all(schema.as_object().unwrap()).map_err(|error| error.to_string())
}

#[test]
fn text_that_is_unsafe_in_a_header_is_wrapped_and_comes_back() {
    assert_eq!(encode("Sala Norte"), "Sala Norte");
    for text in ["Ático", " padded", "a\r\nb: c", "=?base64?YQ==?="] {
        assert!(encode(text).starts_with("=?base64?"));
        assert_eq!(decode(&encode(text)).unwrap(), text);
    }
    assert_eq!(decode("=?base64?YQ?="), None);
}

#[test]
fn a_nested_argument_is_found_even_inside_a_json_string() {
    let inner = json!({"zone": {"type": "string", "x-mcp-header": "Zone"}});
    let found = mirrors(json!({"at": {"type": "object", "properties": inner}})).unwrap();
    assert_eq!(found[0].header(), "mcp-param-zone");
    assert_eq!(found[0].value(&json!({"at": {"zone": "a"}})), Some(json!("a")));
    assert_eq!(found[0].value(&json!({"at": r#"{"zone": "b"}"#})), Some(json!("b")));
    assert_eq!(found[0].value(&json!({"at": {"zone": null}})), None);
}

#[test]
fn marks_that_the_spec_forbids_are_refused() {
    let marked = |kind: &str, name: &str| json!({"type": kind, "x-mcp-header": name});
    for (properties, why) in [
        (json!({"a": marked("string", "a b")}), "not a header name"),
        (json!({"a": marked("number", "A")}), "a string, an integer or a boolean"),
        (json!({"a": {"type": "array", "items": marked("string", "A")}}), "`properties` alone"),
        (json!({"a": marked("string", "A"), "b": marked("string", "a")}), "used twice"),
    ] {
        assert!(mirrors(properties).unwrap_err().contains(why), "{why}");
    }
}
