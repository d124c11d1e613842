//! What is found out about a schema once, so that most values need no walk.

use std::collections::HashMap;

use mcp_protocol::JsonObject;
use regex_lite::Regex;
use serde_json::Value;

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

/// Every `pattern` in a schema that compiles.
pub(super) fn patterns(rules: &Value) -> HashMap<String, Regex> {
    let mut found = HashMap::new();
    let mut rest = vec![rules];
    while let Some(value) = rest.pop() {
        let pattern = value["pattern"].as_str();
        found.extend(pattern.and_then(|it| Some((it.to_owned(), Regex::new(it).ok()?))));
        rest.extend(value.as_object().into_iter().flat_map(JsonObject::values));
        rest.extend(value.as_array().into_iter().flatten());
    }
    found
}
