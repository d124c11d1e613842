//! A schema, with what is found out about it once so that most values need no walk.

use std::collections::HashMap;

use mcp_protocol::JsonObject;
use serde_json::Value;

use super::{
    keywords::{is_required, type_names},
    pattern::Pattern,
};

/// Keywords that ask nothing of a value beyond its Rust type.
const PLAIN_KEYWORDS: [&str; 6] = ["type", "title", "description", "default", "examples", "format"];
/// How the keywords begin that a Rust type does not keep to by itself.
const CONSTRAINT_PREFIXES: [&str; 5] = ["min", "max", "exclusiveM", "pattern", "uniqueItems"];

#[derive(Debug)]
pub(super) struct Compiled {
    /// What is enforced.
    pub(super) root: Value,
    pub(super) properties: Vec<Property>,
    /// Whether it has bounds, lengths or patterns.
    pub(super) has_constraints: bool,
    /// By their source.
    pub(super) patterns: HashMap<String, Pattern>,
    /// Properties, each with choices that are published and not enforced.
    offered: Vec<(String, Vec<String>)>,
}

/// One property of the root.
#[derive(Debug)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) is_required: bool,
    /// Whether decoding into its Rust type enforces all that its schema says.
    pub(super) is_plain: bool,
}

impl Compiled {
    pub(super) fn new(root: Value) -> Self {
        Self {
            properties: properties(&root),
            has_constraints: has_constraints(&root),
            patterns: patterns(&root),
            offered: Vec::new(),
            root,
        }
    }

    pub(super) fn offer(&mut self, property: &str, choices: Vec<String>) {
        self.offered.push((property.to_owned(), choices));
    }

    /// The root, with the choices on offer.
    pub(super) fn published(&self) -> JsonObject {
        let mut published = self.root.as_object().cloned().unwrap_or_default();
        for (name, choices) in &self.offered {
            if let Some(properties) = published.get_mut("properties")
                && let Some(property) = properties.get_mut(name)
            {
                publish_choices(property, choices);
            }
        }
        published
    }

    /// What `rules` refers to with `$ref`, or else `rules` itself.
    pub(super) fn resolve<'a>(&'a self, rules: &'a Value) -> &'a Value {
        let pointer = rules["$ref"].as_str().and_then(|target| target.strip_prefix('#'));
        pointer.and_then(|pointer| self.root.pointer(pointer)).unwrap_or(rules)
    }
}

fn properties(root: &Value) -> Vec<Property> {
    let Some(declared) = root["properties"].as_object() else { return Vec::new() };
    let property = |(name, rules): (&String, &Value)| Property {
        name: name.clone(),
        is_required: is_required(root, name),
        is_plain: is_plain(rules),
    };
    declared.iter().map(property).collect()
}

fn is_plain(rules: &Value) -> bool {
    let Some(keywords) = rules.as_object() else { return false };
    let is_scalar =
        matches!(rules["type"].as_str(), Some("string" | "number" | "integer" | "boolean"));
    is_scalar && keywords.keys().all(|keyword| PLAIN_KEYWORDS.contains(&keyword.as_str()))
}

fn has_constraints(rules: &Value) -> bool {
    match rules {
        Value::Object(rules) => {
            rules.iter().any(|(key, rule)| is_constraint(key, rule) || has_constraints(rule))
        }
        Value::Array(rules) => rules.iter().any(has_constraints),
        _ => false,
    }
}

/// A property that happens to have the name of a constraint has a schema for its value.
fn is_constraint(key: &str, rule: &Value) -> bool {
    CONSTRAINT_PREFIXES.iter().any(|prefix| key.starts_with(prefix)) && !rule.is_object()
}

/// Every `pattern` in a schema. One that is no regular expression cannot be enforced, and the log says so.
fn patterns(root: &Value) -> HashMap<String, Pattern> {
    let mut patterns = HashMap::new();
    let mut to_visit = vec![root];
    while let Some(value) = to_visit.pop() {
        if let Some(source) = value["pattern"].as_str() {
            if let Some(pattern) = Pattern::new(source) {
                patterns.insert(source.to_owned(), pattern);
            } else {
                crate::log::warn(format_args!(
                    "the pattern `{source}` is invalid, and is not enforced"
                ));
            }
        }
        match value {
            Value::Object(members) => to_visit.extend(members.values()),
            Value::Array(items) => to_visit.extend(items),
            _ => {}
        }
    }
    patterns
}

/// Sets the `enum` of `rules` so that each of `choices` fits it. With none, no value would, so none is set.
fn publish_choices(rules: &mut Value, choices: &[String]) {
    let has_type = |wanted: &str| type_names(&rules["type"]).any(|name| name == wanted);
    let is_list = has_type("array");
    let needs_parsing =
        !has_type("string") && ["integer", "number", "boolean"].into_iter().any(has_type);

    let Some(rules) = rules.as_object_mut() else { return };
    if choices.is_empty() {
        return;
    }
    if is_list {
        let items = rules.entry("items").or_insert(JsonObject::new().into());
        return publish_choices(items, choices);
    }
    let to_value = |choice: &String| match choice.parse::<Value>() {
        Ok(parsed) if needs_parsing => parsed,
        _ => choice.as_str().into(),
    };
    rules.insert("enum".to_owned(), choices.iter().map(to_value).collect());
}
