//! JSON values as JSON Schema sees them, to which `3` and `3.0` are the same.

use std::collections::BTreeSet;

use mcp_protocol::JsonObject;
use serde_json::{Number, Value};

pub(super) fn values_in(value: &Value) -> usize {
    let items = value.as_array().into_iter().flatten();
    items
        .chain(value.as_object().into_iter().flat_map(JsonObject::values))
        .map(|it| 1 + values_in(it))
        .sum()
}

/// A text that is the same for values that JSON Schema calls equal.
pub(super) fn canonical(value: &Value) -> String {
    let parts: Vec<String> = match value {
        Value::Array(items) => items.iter().map(canonical).collect(),
        Value::Object(members) => {
            let members =
                members.iter().map(|(name, value)| format!("{name:?}:{}", canonical(value)));
            members.collect::<BTreeSet<_>>().into_iter().chain([String::from(":")]).collect()
        }
        _ => return whole(value).as_ref().unwrap_or(value).to_string(),
    };
    format!("[{}]", parts.join(","))
}

pub(super) fn is_kind(value: &Value, kind: &str) -> bool {
    match value {
        Value::Null => kind == "null",
        Value::Bool(_) => kind == "boolean",
        Value::Number(number) => kind == "number" || kind == "integer" && !number.is_f64(),
        Value::String(_) => kind == "string",
        Value::Array(_) => kind == "array",
        Value::Object(_) => kind == "object",
    }
}

pub(super) fn same(a: &Value, b: &Value) -> bool {
    a == b || a.is_number() && a.as_f64() == b.as_f64()
}

pub(super) fn float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}

/// `3.0` as `3`, as far as a float holds integers exactly.
pub(super) fn whole(value: &Value) -> Option<Value> {
    let number = value
        .as_f64()
        .filter(|n| value.is_f64() && n.fract() == 0.0 && n.abs() < 2_f64.powi(53))?;
    Some((number as i64).into())
}
