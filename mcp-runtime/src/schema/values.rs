//! JSON values as JSON Schema sees them, to which `3` and `3.0` are the same.

use serde_json::{Number, Value};

/// From here on, a float does not hold every integer.
const MIN_INEXACT_INTEGER: f64 = (1_u64 << 53) as f64;

/// How many values are inside `value`, at any depth.
pub(super) fn count_nested(value: &Value) -> usize {
    let count = |inner: &Value| 1 + count_nested(inner);
    match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(members) => members.values().map(count).sum(),
        _ => 0,
    }
}

/// A text that is the same for values that JSON Schema calls equal.
pub(super) fn canonical(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(canonical).collect();
            format!("[{}]", items.join(","))
        }
        Value::Object(members) => {
            let spell = |(name, value)| format!("{name:?}:{}", canonical(value));
            let mut members: Vec<String> = members.iter().map(spell).collect();
            members.sort();
            format!("{{{}}}", members.join(","))
        }
        scalar => to_integer(scalar).as_ref().unwrap_or(scalar).to_string(),
    }
}

pub(super) fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

pub(super) fn is_equal(a: &Value, b: &Value) -> bool {
    a == b || (a.is_number() && a.as_f64() == b.as_f64())
}

pub(super) fn to_float(number: &Number) -> f64 {
    number.as_f64().unwrap_or(f64::NAN)
}

/// `3.0` as `3`. None for anything but a float that is exactly an integer.
pub(super) fn to_integer(value: &Value) -> Option<Value> {
    let float = value.as_f64()?;
    let is_exact = value.is_f64() && float.fract() == 0.0 && float.abs() < MIN_INEXACT_INTEGER;
    is_exact.then(|| (float as i64).into())
}
