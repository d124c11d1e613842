//! Compares two versions of a tool's JSON Schema.
//!
//! An input schema must accept all that it accepted. An output schema must promise all that it
//! promised.

use serde_json::{Value, json};

use crate::{elements, members};

pub(crate) fn input_losses(path: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut losses = Vec::new();
    for (keyword, value) in members(new) {
        if accepts_less(keyword, &old[keyword], value) {
            losses.push(format!("{path}: `{keyword}` went from {} to {value}", old[keyword]));
        }
    }
    if !old["default"].is_null() && old["default"] != new["default"] {
        losses.push(format!("{path}: the default is no longer {}", old["default"]));
    }
    losses.extend(nested_losses(path, old, new, input_losses));
    losses
}

/// Whether the new value of `keyword` refuses an input that the old one accepted. `old` is null if
/// the keyword is new.
fn accepts_less(keyword: &str, old: &Value, new: &Value) -> bool {
    match keyword {
        "title" | "description" | "examples" | "deprecated" => false,
        // `input_losses` compares these itself.
        "default" | "properties" | "items" => false,
        "required" => !is_subset(new, old),
        "additionalProperties" => new != old && new != true,
        _ if old.is_null() => true,
        "type" => !as_list(old).iter().all(|name| accepts_type(new, name)),
        "enum" => !is_subset(old, new),
        "minimum" | "exclusiveMinimum" | "minLength" | "minItems" => new.as_f64() > old.as_f64(),
        "maximum" | "exclusiveMaximum" | "maxLength" | "maxItems" => new.as_f64() < old.as_f64(),
        // Nobody can tell in general whether a new `pattern` or `oneOf` accepts as much.
        _ => new != old,
    }
}

fn accepts_type(types: &Value, name: &Value) -> bool {
    let types = as_list(types);
    let is_widened = name == "integer" && types.contains(&json!("number"));
    is_widened || types.contains(name)
}

pub(crate) fn output_losses(path: &str, old: &Value, new: &Value) -> Vec<String> {
    let mut losses = Vec::new();
    for (keyword, value) in members(old) {
        if promises_less(keyword, value, &new[keyword]) {
            losses.push(format!("{path}: `{keyword}` went from {value} to {}", new[keyword]));
        }
    }
    losses.extend(nested_losses(path, old, new, output_losses));
    losses
}

/// Whether the new value of `keyword` drops a promise of the old one. `new` is null if the keyword
/// is gone.
fn promises_less(keyword: &str, old: &Value, new: &Value) -> bool {
    match keyword {
        "title" | "description" | "examples" | "deprecated" => false,
        // `output_losses` compares these itself.
        "properties" | "items" => false,
        "required" | "enum" => !is_subset(old, new),
        _ => new != old,
    }
}

/// Applies `compare` to each property of an object, and to the items of an array.
fn nested_losses(
    path: &str,
    old: &Value,
    new: &Value,
    compare: fn(&str, &Value, &Value) -> Vec<String>,
) -> Vec<String> {
    let mut losses = Vec::new();
    for (name, old_property) in members(&old["properties"]) {
        let path = format!("{path}.{name}");
        match new["properties"].get(name) {
            Some(new_property) => losses.extend(compare(&path, old_property, new_property)),
            None => losses.push(format!("{path}: is gone")),
        }
    }
    if old.get("items").is_some() || new.get("items").is_some() {
        losses.extend(compare(&format!("{path}[]"), &old["items"], &new["items"]));
    }
    losses
}

fn is_subset(part: &Value, whole: &Value) -> bool {
    elements(part).iter().all(|element| elements(whole).contains(element))
}

/// `type` is one name, or an array of names.
fn as_list(types: &Value) -> &[Value] {
    types.as_array().map_or(std::slice::from_ref(types), Vec::as_slice)
}

mod tests {
    use super::*;

    #[test]
    fn an_input_that_accepts_less_is_reported() {
        for (keyword, old, new) in [
            ("type", json!("number"), json!("integer")),
            ("type", json!(["string", "null"]), json!("string")),
            ("enum", json!(["daily", "weekly"]), json!(["daily"])),
            ("required", json!(["room"]), json!(["room", "title"])),
            ("minimum", json!(0), json!(1)),
            ("maxLength", json!(80), json!(40)),
            ("pattern", json!("^a"), json!("^b")),
        ] {
            let losses = input_losses("in", &json!({keyword: old}), &json!({keyword: new}));
            assert_eq!(losses, [format!("in: `{keyword}` went from {old} to {new}")]);
        }
    }

    #[test]
    fn a_new_constraint_on_an_input_is_reported() {
        for (keyword, new) in [
            ("enum", json!(["daily"])),
            ("required", json!(["room"])),
            ("maximum", json!(10)),
            ("pattern", json!("^a")),
            ("additionalProperties", json!(false)),
        ] {
            let losses = input_losses("in", &json!({}), &json!({keyword: new}));
            assert_eq!(losses, [format!("in: `{keyword}` went from null to {new}")]);
        }
    }

    #[test]
    fn a_lost_default_is_reported() {
        let losses = input_losses("in", &json!({"default": 1}), &json!({}));
        assert_eq!(losses, ["in: the default is no longer 1"]);
    }

    #[test]
    fn an_input_may_accept_more_and_change_its_wording() {
        let old = json!({
            "required": ["count", "repeat"],
            "additionalProperties": false,
            "properties": {
                "count": {"type": "integer", "minimum": 1, "maximum": 9, "description": "Old."},
                "repeat": {"type": "string", "enum": ["daily"], "maxLength": 9},
            },
        });
        let new = json!({
            "required": ["count"],
            "properties": {
                "count": {"type": "number", "minimum": 0, "maximum": 99, "description": "New."},
                "repeat": {"type": ["string", "null"], "enum": ["weekly", "daily"]},
                "guest": {"type": "object", "required": ["name"]},
            },
        });
        assert_eq!(input_losses("in", &old, &new), [""; 0]);
    }

    #[test]
    fn an_output_that_promises_less_is_reported() {
        for (keyword, old, new) in [
            ("type", json!("integer"), json!("number")),
            ("type", json!("string"), json!(["string", "null"])),
            ("enum", json!(["booked", "cancelled"]), json!(["booked"])),
            ("required", json!(["room", "start"]), json!(["room"])),
        ] {
            let losses = output_losses("out", &json!({keyword: old}), &json!({keyword: new}));
            assert_eq!(losses, [format!("out: `{keyword}` went from {old} to {new}")]);
        }
    }

    #[test]
    fn an_output_may_gain_members_and_values_and_change_its_wording() {
        let old = json!({"properties": {"status": {"enum": ["booked"], "description": "Old."}}});
        let new = json!({
            "required": ["status", "floor"],
            "properties": {"status": {"enum": ["held", "booked"]}, "floor": {"type": "integer"}},
        });
        assert_eq!(output_losses("out", &old, &new), [""; 0]);
    }

    #[test]
    fn a_member_lost_inside_an_array_is_reported() {
        let old = json!({"properties": {"rooms": {"items": {"properties": {"name": {}}}}}});
        let new = json!({"properties": {"rooms": {"items": {"properties": {"title": {}}}}}});
        assert_eq!(input_losses("in", &old, &new), ["in.rooms[].name: is gone"]);
        assert_eq!(output_losses("out", &old, &new), ["out.rooms[].name: is gone"]);
    }
}
