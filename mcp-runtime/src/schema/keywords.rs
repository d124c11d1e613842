//! Reading the keywords of a schema. Here and in the files beside it, `rules` is a schema or a part of one.

use serde_json::Value;

/// The branches of `anyOf` or `oneOf`.
pub(super) fn branches(rules: &Value) -> &[Value] {
    rules["anyOf"].as_array().or(rules["oneOf"].as_array()).map_or(&[], Vec::as_slice)
}

/// The value of the keyword `type`, which is one name or a list of them.
pub(super) fn type_list(type_rule: &Value) -> &[Value] {
    match type_rule {
        Value::Array(names) => names,
        name => std::slice::from_ref(name),
    }
}

pub(super) fn type_names(type_rule: &Value) -> impl Iterator<Item = &str> {
    type_list(type_rule).iter().filter_map(Value::as_str)
}

pub(super) fn required(rules: &Value) -> impl Iterator<Item = &str> {
    rules["required"].as_array().into_iter().flatten().filter_map(Value::as_str)
}

pub(super) fn is_required(rules: &Value, name: &str) -> bool {
    required(rules).any(|required| required == name)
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
