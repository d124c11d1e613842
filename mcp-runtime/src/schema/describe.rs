//! Schemas and values in words, for error messages.

use serde_json::Value;

use super::keywords::{branches, type_names};

/// A model can act on a few complaints at once, and no more.
pub(super) const MAX_PROBLEMS: usize = 5;
const MAX_LISTED: usize = 30;
const MAX_REPEATED_BYTES: usize = 80;

/// Keywords, each with the words before and after its value.
const BOUNDS: [(&str, &str, &str); 10] = [
    ("minimum", "at least ", ""),
    ("exclusiveMinimum", "more than ", ""),
    ("maximum", "at most ", ""),
    ("exclusiveMaximum", "less than ", ""),
    ("minLength", "at least ", " characters"),
    ("maxLength", "at most ", " characters"),
    ("minItems", "at least ", " items"),
    ("maxItems", "at most ", " items"),
    ("format", "in the format ", ""),
    ("pattern", "matching ", ""),
];

/// What `rules` accepts, to end a sentence, followed by the schema's own description.
pub(super) fn schema(rules: &Value) -> String {
    match rules["description"].as_str() {
        Some(description) => format!("{} ({}).", shape(rules), description.trim_end_matches('.')),
        None => format!("{}.", shape(rules)),
    }
}

fn shape(rules: &Value) -> String {
    if let Some(only) = rules.get("const") {
        return only.to_string();
    }
    if let Some(choices) = rules["enum"].as_array() {
        return format!("one of {}", list(choices.iter().map(Value::to_string)));
    }
    let shapes: Vec<String> = match branches(rules) {
        [] => type_names(&rules["type"]).map(|name| type_with_bounds(name, rules)).collect(),
        branches => branches.iter().map(shape).collect(),
    };
    if shapes.is_empty() { "any value".to_owned() } else { shapes.join(" or ") }
}

fn type_with_bounds(type_name: &str, rules: &Value) -> String {
    let mut phrases = vec![noun(type_name, rules)];
    for (keyword, before, after) in BOUNDS {
        if let Some(bound) = rules.get(keyword) {
            phrases.push(format!("{before}{bound}{after}"));
        }
    }
    if rules["uniqueItems"] == true {
        phrases.push("with no item twice".to_owned());
    }
    phrases.join(", ")
}

fn noun(type_name: &str, rules: &Value) -> String {
    match type_name {
        "integer" => "a whole number".to_owned(),
        "boolean" => "true or false".to_owned(),
        "null" => "null".to_owned(),
        "array" if rules["items"].is_object() => {
            format!("a list, each item {}", shape(&rules["items"]))
        }
        "array" => "a list".to_owned(),
        "object" => match rules["properties"].as_object() {
            Some(properties) if !properties.is_empty() => {
                format!("an object with {}", list(properties.iter().map(property)))
            }
            _ => "an object".to_owned(),
        },
        _ => format!("a {type_name}"),
    }
}

fn property((name, rules): (&String, &Value)) -> String {
    match rules.get("const") {
        Some(tag) => format!("`{name}`: {tag}"),
        None => format!("`{name}`"),
    }
}

/// The names that `properties` has, to end a sentence.
pub(super) fn names(properties: &Value) -> String {
    match properties.as_object() {
        Some(properties) if !properties.is_empty() => {
            format!("there are {}", list(properties.keys().map(|name| format!("`{name}`"))))
        }
        _ => "there are none".to_owned(),
    }
}

/// A value that was sent, kept short.
pub(super) fn value(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("this list of {}", items.len()),
        Value::Object(_) => "this object".to_owned(),
        Value::String(text) if text.len() > MAX_REPEATED_BYTES => {
            format!("this text of {} characters", text.chars().count())
        }
        short => short.to_string(),
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let listed: Vec<String> = items.by_ref().take(MAX_LISTED).collect();
    let listed = listed.join(", ");
    match items.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
