//! Schemas and values in words, for error messages.

use serde_json::Value;

use super::fit::{kinds, options};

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
    let shapes: Vec<String> = match options(rules) {
        [] => kinds(&rules["type"]).map(|kind| bounded(kind, rules)).collect(),
        options => options.iter().map(shape).collect(),
    };
    if shapes.is_empty() { "any value".to_owned() } else { shapes.join(" or ") }
}

fn bounded(kind: &str, rules: &Value) -> String {
    let noun = match kind {
        "integer" => "a whole number".to_owned(),
        "boolean" => "true or false".to_owned(),
        "null" => "null".to_owned(),
        "array" if rules["items"].is_object() => {
            format!("a list, each item {}", shape(&rules["items"]))
        }
        "array" => "a list".to_owned(),
        "object" => match rules["properties"].as_object().filter(|it| !it.is_empty()) {
            Some(members) => format!("an object with {}", list(members.iter().map(member))),
            None => "an object".to_owned(),
        },
        _ => format!("a {kind}"),
    };
    let bounds = [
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
    let bounds = bounds
        .iter()
        .filter_map(|(key, before, after)| Some(format!("{before}{}{after}", rules.get(key)?)));
    let unique = (rules["uniqueItems"] == true).then(|| "with no item twice".to_owned());
    std::iter::once(noun).chain(bounds).chain(unique).collect::<Vec<_>>().join(", ")
}

fn member((name, rules): (&String, &Value)) -> String {
    rules.get("const").map_or_else(|| format!("`{name}`"), |tag| format!("`{name}`: {tag}"))
}

/// The names that `properties` has, to end a sentence.
pub(super) fn names(properties: &Value) -> String {
    match properties.as_object().filter(|properties| !properties.is_empty()) {
        Some(properties) => {
            format!("there are {}", list(properties.keys().map(|it| format!("`{it}`"))))
        }
        None => "there are none".to_owned(),
    }
}

/// A value that was sent, kept short.
pub(super) fn value(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("this list of {}", items.len()),
        Value::Object(_) => "this object".to_owned(),
        Value::String(text) if text.len() > 80 => {
            format!("this text of {} characters", text.chars().count())
        }
        short => short.to_string(),
    }
}

fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(30).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
