//! Patterns, aliases, fillers and choices: what a type says beyond the kinds of its values.
#![allow(dead_code, reason = "some types exist for their schemas alone")]

use std::net::Ipv4Addr;

use mcp_runtime::schema::Schema;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::schema::decode;

fn fits(pattern: &str, text: &str) -> Result<Value, String> {
    let schema = json!({
        "type": "object",
        "properties": { "a": { "type": "string", "pattern": pattern } },
    });
    let schema = Schema::written(serde_json::from_value(schema).unwrap()).unwrap();
    schema.decode_value(json!({ "a": text })).map_err(|error| error.to_string())
}

#[test]
fn unicode_classes_lookarounds_and_backreferences_are_enforced() {
    #[derive(Debug, Deserialize, JsonSchema)]
    struct Account {
        #[schemars(regex(pattern = r"^\p{L}+$"))]
        name: Option<String>,
        #[schemars(regex(pattern = r"^(?!admin).+$"))]
        login: Option<String>,
        #[schemars(regex(pattern = r"^(?=.*\d)(\w)\1"))]
        code: Option<String>,
    }
    for (field, good, bad) in
        [("name", "Núñez", "123 !"), ("login", "ana", "admin"), ("code", "aa1", "aa٣")]
    {
        decode::<Account>(json!({ field: good })).unwrap();
        assert!(
            decode::<Account>(json!({ field: bad })).unwrap_err().contains("matching"),
            "{bad}"
        );
    }
    decode::<Account>(json!({ "login": "a".repeat(200_000) })).unwrap();
}

#[test]
fn a_pattern_is_given_only_so_many_steps() {
    for (pattern, text) in
        [(r"^(a|a|aa)*\1(?!a)b$", "a".repeat(60)), (r"(?=.*x)a", "a".repeat(100_000))]
    {
        assert!(fits(pattern, &text).unwrap_err().contains("limit of steps"), "{pattern}");
    }
}

#[test]
fn digits_and_word_characters_stay_ascii() {
    for (pattern, good, bad) in
        [(r"^\d+$", "12", "٣"), (r"^\w+$", "ab", "é"), (r"^(?i)ab$", "AB", "x")]
    {
        assert!(fits(pattern, good).is_ok() && fits(pattern, bad).is_err(), "{pattern}");
    }
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Edit {
    #[serde(alias = "file_path", alias = "filePath")]
    path: String,
    #[serde(alias = "n")]
    #[schemars(range(max = 5))]
    times: Option<u8>,
    #[serde(default, alias = "changes")]
    edits: Vec<Replacement>,
    mode: Option<Mode>,
    #[serde(flatten)]
    common: Common,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Replacement {
    #[serde(alias = "row")]
    line: u32,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
struct Common {
    #[serde(alias = "dryRun")]
    dry_run: Option<bool>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
enum Mode {
    #[serde(alias = "add")]
    Append,
}

#[test]
fn an_alias_is_taken_wherever_it_stands_and_checked_like_its_field() {
    let by_name = json!({
        "path": "a",
        "times": 2,
        "edits": [{ "line": 1 }, { "line": 2 }],
        "mode": "Append",
        "dry_run": true,
    });
    let by_alias = json!({
        "file_path": "a",
        "n": "2",
        "changes": [{ "row": 1 }, { "row": "2" }],
        "mode": "add",
        "dryRun": true,
    });
    assert_eq!(decode::<Edit>(by_alias).unwrap(), decode(by_name).unwrap());

    for (arguments, complaint) in [
        (json!({ "filePath": "a", "n": 6 }), "`times` cannot be 6"),
        (json!({ "path": "a", "file": "b" }), "no argument `file`"),
        (json!({ "path": "a", "file_path": "b" }), "no argument `file_path`"),
        (json!({ "path": "a", "mode": "put" }), "`mode` cannot be"),
    ] {
        let refusal = decode::<Edit>(arguments).unwrap_err();
        assert!(refusal.contains(complaint), "{refusal}");
    }
}

#[test]
fn an_alias_is_no_way_around_a_mirrored_header() {
    #[derive(Debug, Deserialize, JsonSchema)]
    struct Routed {
        #[serde(alias = "zone")]
        #[schemars(extend("x-mcp-header" = "Region"))]
        region: Option<String>,
    }
    decode::<Routed>(json!({ "zone": "eu" })).unwrap_err();
}

#[derive(Debug, Default, PartialEq, Deserialize, JsonSchema)]
struct Optional {
    count: Option<u32>,
    mode: Option<Mode>,
    preview: Option<bool>,
    address: Option<Ipv4Addr>,
    #[serde(default)]
    tags: Vec<String>,
    note: Option<String>,
}

#[test]
fn a_filler_for_an_optional_argument_that_cannot_take_it_is_absent() {
    for filler in ["", " ", "null", "NULL", "undefined"] {
        let all = json!({
            "count": filler,
            "mode": filler,
            "preview": filler,
            "address": filler,
            "tags": filler,
            "note": filler,
        });
        let only_the_text = Optional { note: Some(filler.to_owned()), ..Optional::default() };
        assert_eq!(decode::<Optional>(all).unwrap(), only_the_text);
    }
    assert!(decode::<Replacement>(json!({ "line": "" })).unwrap_err().contains("`line` cannot be"));
    decode::<Optional>(json!({ "count": "none" })).unwrap_err();
}

#[test]
fn choices_are_published_where_a_value_can_fit_them() {
    let mut schema = Schema::input::<Optional>().unwrap();
    schema.offer("tags", vec!["a".into()]);
    schema.offer("count", vec!["1".into()]);
    schema.offer("note", Vec::new());
    let properties = &schema.json()["properties"];
    assert_eq!(
        (&properties["tags"]["enum"], &properties["tags"]["items"]["enum"]),
        (&json!(null), &json!(["a"]))
    );
    assert_eq!(
        (&properties["count"]["enum"], &properties["note"]["enum"]),
        (&json!([1]), &json!(null))
    );
}
