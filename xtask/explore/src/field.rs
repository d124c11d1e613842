//! One field of an elicitation form: how it is asked for, and how its input is parsed.

use mcp_protocol::elicitation::{FieldKind, FormField};
use serde_json::{Number, Value};

use crate::arguments::text;

/// Such as `  Seats (a whole number from 1, optional) [4]> `.
pub(crate) fn prompt(name: &str, field: &FormField, is_required: bool) -> String {
    let label = field.title.as_deref().unwrap_or(name);
    let optional = if is_required { "" } else { ", optional" };
    let default = match &field.default {
        Some(value) => format!(" [{}]", text(value)),
        None => String::new(),
    };
    format!("  {label} ({}{optional}){default}> ", hint(field))
}

/// What the field takes, in words.
pub(crate) fn hint(field: &FormField) -> String {
    let choices = choices(field).join(", ");
    let mut hint = match field.kind {
        FieldKind::Boolean => "yes/no".to_owned(),
        FieldKind::Integer => "a whole number".to_owned(),
        FieldKind::Number => "a number".to_owned(),
        FieldKind::Array => format!("any of {choices}"),
        _ if !choices.is_empty() => format!("one of {choices}"),
        _ => field.format.as_deref().unwrap_or("text").to_owned(),
    };
    if let Some(minimum) = &field.minimum {
        hint += &format!(" from {minimum}");
    }
    if let Some(maximum) = &field.maximum {
        hint += &format!(" up to {maximum}");
    }
    hint
}

/// The values that can be picked, in any of the spellings that forms have for them.
fn choices(field: &FormField) -> Vec<String> {
    let mut choices = field.values.clone().unwrap_or_default();
    for titled in field.one_of.iter().flatten() {
        choices.push(titled.value.clone());
    }
    // A field that takes several has them under `items`.
    let items = Value::from(field.items.clone().unwrap_or_default());
    for keyword in ["enum", "anyOf"] {
        for choice in items[keyword].as_array().into_iter().flatten() {
            choices.push(text(choice.get("const").unwrap_or(choice)));
        }
    }
    choices
}

/// The value that `typed` stands for, if the field takes it.
pub(crate) fn parse(field: &FormField, typed: &str) -> Option<Value> {
    let choices = choices(field);
    match field.kind {
        FieldKind::Boolean => yes_or_no(typed).map(Value::from),
        FieldKind::Integer => {
            let whole: i64 = typed.parse().ok()?;
            within_bounds(field, Number::from(whole))
        }
        FieldKind::Number => within_bounds(field, typed.parse().ok()?),
        FieldKind::Array => typed.split(',').map(|part| pick(&choices, part)).collect(),
        _ if !choices.is_empty() => pick(&choices, typed),
        _ if typed.is_empty() => None,
        _ => Some(Value::from(typed)),
    }
}

fn within_bounds(field: &FormField, number: Number) -> Option<Value> {
    let value = number.as_f64();
    let is_too_low = field.minimum.as_ref().is_some_and(|minimum| value < minimum.as_f64());
    let is_too_high = field.maximum.as_ref().is_some_and(|maximum| value > maximum.as_f64());
    if is_too_low || is_too_high { None } else { Some(Value::from(number)) }
}

fn pick(choices: &[String], typed: &str) -> Option<Value> {
    let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(typed.trim()))?;
    Some(Value::from(choice.as_str()))
}

pub(crate) fn yes_or_no(typed: &str) -> Option<bool> {
    match typed.trim().to_lowercase().as_str() {
        "y" | "yes" | "true" => Some(true),
        "n" | "no" | "false" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn field(schema: Value) -> FormField {
        serde_json::from_value(schema).unwrap()
    }

    #[test]
    fn a_number_must_be_within_its_bounds() {
        let seats = field(json!({ "type": "integer", "minimum": 1, "maximum": 8, "default": 4 }));
        let expected = "  seats (a whole number from 1 up to 8, optional) [4]> ";
        assert_eq!(prompt("seats", &seats, false), expected);
        assert_eq!(parse(&seats, "1"), Some(json!(1)));
        assert_eq!(parse(&seats, "8"), Some(json!(8)));
        for unfit in ["0", "9", "2.5", "two", ""] {
            assert_eq!(parse(&seats, unfit), None, "{unfit}");
        }
    }

    #[test]
    fn choices_are_found_in_each_of_their_spellings() {
        let titled =
            json!([{ "const": "tea", "title": "Tea" }, { "const": "gin", "title": "Gin" }]);
        for schema in [
            json!({ "type": "string", "enum": ["tea", "gin"] }),
            json!({ "type": "string", "oneOf": titled }),
        ] {
            let one = field(schema);
            assert_eq!(hint(&one), "one of tea, gin");
            assert_eq!(parse(&one, "TEA"), Some(json!("tea")));
            assert_eq!(parse(&one, "milk"), None);
        }
        for items in [json!({ "enum": ["tea", "gin"] }), json!({ "anyOf": titled })] {
            let several = field(json!({ "type": "array", "items": items }));
            assert_eq!(parse(&several, "gin, tea"), Some(json!(["gin", "tea"])));
            assert_eq!(parse(&several, "gin, milk"), None);
        }
    }
}
