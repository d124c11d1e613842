//! The schemas that we publish, and the arguments that we take.
#![allow(dead_code, reason = "some types exist for their schemas alone")]

use std::collections::BTreeMap;

use mcp_runtime::schema::{NoArguments, Schema};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::to_raw_value};

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Order {
    /// How many hours,
    /// at most eight.
    #[schemars(range(min = 1, max = 8))]
    hours: u32,
    preview: Option<bool>,
    #[serde(default)]
    tags: Vec<String>,
    place: Option<Place>,
    size: Option<Size>,
    note: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Place {
    floor: i8,
    wing: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Size {
    /// For two.
    Small,
    Large,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Sum {
    Add { left: Box<Sum>, right: Box<Sum> },
    Sub { left: Box<Sum>, right: Box<Sum> },
    Just { n: i32 },
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Calculation {
    sum: Sum,
}

pub fn decode<T: JsonSchema + for<'de> Deserialize<'de>>(arguments: Value) -> Result<T, String> {
    let raw = to_raw_value(&arguments).unwrap();
    Schema::input::<T>().unwrap().decode(Some((&*raw).into())).map_err(|error| error.to_string())
}

#[test]
fn a_derived_schema_is_in_the_subset_that_every_host_takes() {
    assert_eq!(
        json!(Schema::input::<Order>().unwrap().json()),
        json!({
            "type": "object", "required": ["hours"], "additionalProperties": false,
            "properties": {
                "hours": {
                    "description": "How many hours, at most eight.",
                    "type": "integer",
                    "minimum": 1,
                    "maximum": 8,
                },
                "preview": { "type": "boolean" },
                "tags": { "type": "array", "items": { "type": "string" }, "default": [] },
                "place": {
                    "type": "object", "required": ["floor"], "additionalProperties": false,
                    "properties": {
                        "floor": { "type": "integer", "minimum": -128, "maximum": 127 },
                        "wing": { "type": "string" },
                    },
                },
                "size": {
                    "type": "string",
                    "enum": ["large", "small"],
                    "description": "`small`: For two.",
                },
                "note": { "type": "string" },
            },
        })
    );
}

#[test]
fn odd_types_get_portable_schemas_too() {
    #[derive(JsonSchema)]
    struct Odd {
        anything: Value,
        gaps: Vec<Option<bool>>,
        #[serde(default)]
        format: Option<String>,
    }
    assert_eq!(
        Schema::input::<Odd>().unwrap().json()["properties"],
        json!({
            "anything": {},
            "gaps": {
                "type": "array",
                "items": { "anyOf": [{ "type": "boolean" }, { "type": "null" }] },
            },
            "format": { "type": "string" },
        })
    );
    assert_eq!(Schema::input::<NoArguments>().unwrap().json()["properties"], json!({}));
    assert!(Schema::input::<Calculation>().unwrap().json().contains_key("$defs"));
    assert!(Schema::input::<Sum>().unwrap_err().to_string().contains("`oneOf` at the root"));
    assert!(Schema::input::<String>().unwrap_err().to_string().contains("must be a struct"));
}

#[test]
fn an_output_leaves_out_what_its_schema_calls_optional() {
    let schema = Schema::output::<Order>().unwrap();
    assert_eq!(schema.json()["required"], json!(["hours", "tags"]));
    let place = Some(Place { floor: 1, wing: None });
    let order =
        Order { hours: 1, preview: None, tags: vec!["null".into()], place, size: None, note: None };
    assert_eq!(
        schema.encode(&order).unwrap().json(),
        r#"{"hours":1,"tags":["null"],"place":{"floor":1}}"#
    );

    let not_a_number = BTreeMap::from([("x", f64::NAN)]);
    assert!(Schema::output::<BTreeMap<String, f64>>().unwrap().encode(&not_a_number).is_err());
}

#[test]
fn what_is_unambiguous_is_mended() {
    let clean = json!({
        "hours": 3,
        "preview": false,
        "tags": ["a"],
        "place": { "floor": 2 },
        "size": "small",
        "note": "12",
    });
    let expected = decode::<Order>(clean.clone()).unwrap();
    for (name, garbled) in [
        ("hours", json!("3")),
        ("hours", json!(3.0)),
        ("hours", json!(" 3.0 ")),
        ("preview", json!("false")),
        ("preview", json!("False")),
        ("tags", json!(r#"["a"]"#)),
        ("place", json!(r#"{"floor": "2", "wing": null}"#)),
        ("size", json!("Small")),
        ("note", json!(12)),
    ] {
        let mut arguments = clean.clone();
        arguments[name] = garbled;
        assert_eq!(decode::<Order>(arguments).as_ref(), Ok(&expected), "{name}");
    }
    assert_eq!(decode::<Order>(clean.to_string().into()), Ok(expected));
    assert_eq!(
        decode::<Order>(json!({ "hours": 1, "tags": null, "size": null })),
        decode(json!({ "hours": 1 }))
    );
    assert_eq!(decode::<Order>(json!({ "hours": 1, "note": "[1]" })).unwrap().note.unwrap(), "[1]");
}

#[test]
fn the_rest_is_refused_by_name_with_what_is_accepted() {
    let hours = "a whole number, at least 1, at most 8 (How many hours, at most eight).";
    for (arguments, expected) in [
        (json!({ "hours": "three" }), format!("`hours` cannot be \"three\"; it takes {hours}")),
        (json!({ "hours": 9 }), format!("`hours` cannot be 9; it takes {hours}")),
        (json!({ "hours": 2.5 }), format!("`hours` cannot be 2.5; it takes {hours}")),
        (json!({ "hours": null }), format!("`hours` is missing; it takes {hours}")),
        (
            json!({ "hours": 1, "tags": [{}] }),
            "`tags[0]` cannot be this object; it takes a string.".into(),
        ),
        (
            json!({ "hours": 1, "place": { "floor": 1, "flor": 2 } }),
            "There is no argument `place.flor`; there are `floor`, `wing`.".into(),
        ),
    ] {
        assert_eq!(decode::<Order>(arguments).unwrap_err(), expected);
    }
    assert_eq!(
        decode::<NoArguments>(json!({ "x": 1 })).unwrap_err(),
        "There is no argument `x`; there are none."
    );
    assert!(
        decode::<Order>(json!([3])).unwrap_err().starts_with("`arguments` cannot be this list")
    );
}

#[test]
fn a_deep_recursive_union_is_walked_once() {
    let leaf = |n: Value| json!({ "op": "just", "n": n });
    let nest = |deepest: Value| {
        (0..50)
            .fold(deepest, |left, _| json!({ "left": left, "right": leaf(json!(1)), "op": "sub" }))
    };
    assert!(decode::<Calculation>(json!({ "sum": nest(leaf(json!("7"))) })).is_ok());
    assert!(
        decode::<Calculation>(json!({ "sum": nest(leaf(json!("x"))) }))
            .unwrap_err()
            .contains("a whole number")
    );
}

#[test]
fn a_written_schema_is_kept_as_written_and_enforced_in_full() {
    let written = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
        "properties": { "n": { "$ref": "#/$defs/even" } },
        "$defs": { "even": { "type": "integer", "multipleOf": 2 } },
    });
    let schema = Schema::written(written.as_object().unwrap().clone()).unwrap();
    assert_eq!(json!(schema.json()), written);
    assert_eq!(schema.decode_value::<Value>(json!({ "n": "4" })).unwrap(), json!({ "n": 4 }));
    assert!(
        schema
            .decode_value::<Value>(json!({ "n": 3 }))
            .unwrap_err()
            .message()
            .contains("`arguments/n`")
    );

    for broken in [
        json!({ "$ref": "https://example.com/s.json" }),
        json!({ "type": "text" }),
        json!({ "$schema": "urn:mine" }),
    ] {
        assert!(Schema::written(broken.as_object().unwrap().clone()).is_err(), "{broken}");
    }
}

#[test]
fn an_output_is_held_to_the_bounds_of_its_schema() {
    #[derive(serde::Serialize, schemars::JsonSchema)]
    struct Score {
        #[schemars(range(max = 10))]
        points: i64,
    }
    let schema = Schema::output::<Score>().unwrap();
    assert_eq!([10, 11].map(|points| schema.encode(&Score { points }).is_ok()), [true, false]);
}

#[test]
fn items_are_the_same_whatever_the_order_of_their_members() {
    let rules = json!({
        "type": "object",
        "properties": { "x": { "type": "array", "uniqueItems": true } },
    });
    let schema = Schema::written(serde_json::from_value(rules).unwrap()).unwrap();
    let takes = |items| schema.decode_value::<Value>(json!({ "x": items })).is_ok();
    assert!(!takes(json!([{ "a": 1, "b": 2 }, { "b": 2.0, "a": 1 }])));
    assert!(takes(json!([{}, [], 1, "1", [1], { "1": 1 }])));
}

#[test]
fn only_so_much_json_is_read_out_of_strings() {
    #[derive(serde::Deserialize, schemars::JsonSchema)]
    struct Table {
        rows: Vec<Vec<i64>>,
    }
    let rows = |count| {
        let rows = vec![json!(vec![0; 1000]).to_string(); count];
        Schema::input::<Table>()
            .unwrap()
            .decode_value::<Table>(json!({ "rows": rows }))
            .map(|it| it.rows.len())
            .ok()
    };
    assert_eq!([rows(50), rows(51)], [Some(50), None]);
}
