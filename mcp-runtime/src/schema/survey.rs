//! What is found out about a schema once, so that most values need no walk.

use std::collections::HashMap;

use mcp_protocol::JsonObject;
use serde_json::Value;

use super::pattern::Pattern;

/// One property of an object.
#[derive(Debug)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) is_required: bool,
    /// Whether decoding into its Rust type enforces all that its schema says.
    pub(super) is_plain: bool,
}

pub(super) fn properties(rules: &Value) -> Vec<Property> {
    let required = rules["required"].as_array().map_or(&[][..], Vec::as_slice);
    let survey = |(name, rules): (&String, &Value)| Property {
        name: name.clone(),
        is_required: required.iter().any(|it| it == name),
        is_plain: is_plain(rules),
    };
    rules["properties"].as_object().into_iter().flatten().map(survey).collect()
}

fn is_plain(rules: &Value) -> bool {
    let is_scalar =
        matches!(rules["type"].as_str(), Some("string" | "number" | "integer" | "boolean"));
    let says_nothing = |keyword: &String| {
        matches!(
            keyword.as_str(),
            "type" | "title" | "description" | "default" | "examples" | "format"
        )
    };
    is_scalar && rules.as_object().is_some_and(|rules| rules.keys().all(says_nothing))
}

pub(super) fn has_constraints(rules: &Value) -> bool {
    let constrains = |keyword: &str| {
        ["min", "max", "exclusiveM", "pattern", "uniqueItems"]
            .iter()
            .any(|it| keyword.starts_with(it))
    };
    match rules {
        // A property that happens to have such a name has a schema for its value.
        Value::Object(rules) => rules
            .iter()
            .any(|(key, rule)| constrains(key) && !rule.is_object() || has_constraints(rule)),
        Value::Array(rules) => rules.iter().any(has_constraints),
        _ => false,
    }
}

/// Whether an object with `rules` has the property `name`, itself or in a schema that it is combined from.
pub(super) fn declares(rules: &Value, name: &str) -> bool {
    match rules {
        Value::Object(rules) => rules.iter().any(|(keyword, rule)| match keyword.as_str() {
            "properties" => rule.get(name).is_some(),
            _ => declares(rule, name),
        }),
        Value::Array(parts) => parts.iter().any(|part| declares(part, name)),
        _ => false,
    }
}

/// Every `pattern` in a schema. One that is no regular expression cannot be enforced, and the log says so.
pub(super) fn patterns(rules: &Value) -> HashMap<String, Pattern> {
    let mut found = HashMap::new();
    let mut rest = vec![rules];
    while let Some(value) = rest.pop() {
        if let Some(source) = value["pattern"].as_str() {
            match Pattern::new(source) {
                Some(pattern) => drop(found.insert(source.to_owned(), pattern)),
                None => crate::log::warn(format_args!(
                    "the pattern `{source}` is invalid, and is not enforced"
                )),
            }
        }
        rest.extend(value.as_object().into_iter().flat_map(JsonObject::values));
        rest.extend(value.as_array().into_iter().flatten());
    }
    found
}
