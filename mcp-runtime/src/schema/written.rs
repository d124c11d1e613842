//! Hand-written schemas. No Rust type stands behind one, so every keyword must be enforced by a checker.

use serde_json::Value;

use super::{keywords::type_list, pattern::Pattern};
use crate::BuildError;

/// The keywords that the [built-in validation](super::validate) does not enforce, or not in full.
const BEYOND_BUILT_IN: &[&str] = &[
    "$dynamicRef",
    "$recursiveRef",
    "$ref",
    "additionalItems",
    "allOf",
    "anyOf",
    "contains",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "if",
    "maxProperties",
    "minProperties",
    "multipleOf",
    "not",
    "oneOf",
    "patternProperties",
    "prefixItems",
    "propertyNames",
    "unevaluatedItems",
    "unevaluatedProperties",
];

const TYPE_NAMES: &[&str] = &["array", "boolean", "integer", "null", "number", "object", "string"];

#[derive(Debug)]
pub(super) enum Validator {
    BuiltIn,
    #[cfg(feature = "full-validation")]
    Full(Box<jsonschema::Validator>),
}

impl Validator {
    pub(super) fn new(schema: &Value) -> Result<Self, BuildError> {
        match keyword_beyond_built_in(schema) {
            None => Ok(Self::BuiltIn),
            Some(keyword) => Self::full(schema, keyword),
        }
    }

    #[cfg(feature = "full-validation")]
    fn full(schema: &Value, keyword: &str) -> Result<Self, BuildError> {
        let invalid =
            |why| BuildError::new(format!("its schema, with `{keyword}`, is invalid: {why}"));
        let validator = jsonschema::validator_for(schema).map_err(invalid)?;
        Ok(Self::Full(Box::new(validator)))
    }

    #[cfg(not(feature = "full-validation"))]
    fn full(_schema: &Value, keyword: &str) -> Result<Self, BuildError> {
        Err(BuildError::new(format!(
            "its schema's `{keyword}` is invalid, \
             or needs the feature `full-validation` of mcp-runtime"
        )))
    }

    /// The last word on `value`, given the verdict of the built-in validation.
    #[cfg_attr(not(feature = "full-validation"), allow(unused_variables))]
    pub(super) fn confirm(
        &self,
        value: &Value,
        built_in: Result<(), String>,
    ) -> Result<(), String> {
        match self {
            Self::BuiltIn => built_in,
            #[cfg(feature = "full-validation")]
            Self::Full(validator) => {
                let Err(error) = validator.validate(value) else { return Ok(()) };
                // The built-in validation words its complaints better, when it has any.
                built_in?;
                let place = format!("arguments{}", error.instance_path());
                let place = crate::Quoted(&place);
                let rule = error.schema_path();
                Err(format!("{place} breaks the schema's `{rule}`: {}.", error.masked()))
            }
        }
    }
}

/// The first keyword that the built-in validation would not enforce, at any depth.
fn keyword_beyond_built_in(schema: &Value) -> Option<&str> {
    schema.as_object()?.iter().find_map(|(keyword, rule)| {
        if !is_built_in(keyword, rule) {
            return Some(keyword.as_str());
        }
        match keyword.as_str() {
            "properties" => rule.as_object()?.values().find_map(keyword_beyond_built_in),
            "items" | "additionalProperties" => keyword_beyond_built_in(rule),
            _ => None,
        }
    })
}

/// Whether the built-in validation knows `keyword`, and `rule` is of the usual kind for it.
fn is_built_in(keyword: &str, rule: &Value) -> bool {
    let is_schema = |rule: &Value| rule.is_object() || rule.is_boolean();
    let is_known_draft = |uri: &str| uri.contains("/2020-12/") || uri.contains("/draft-07/");
    let is_type_name = |name: &Value| TYPE_NAMES.iter().any(|known| name == known);
    match keyword {
        "properties" => rule.as_object().is_some_and(|named| named.values().all(is_schema)),
        "items" | "additionalProperties" => is_schema(rule),
        "$schema" => rule.as_str().is_some_and(is_known_draft),
        "type" => type_list(rule).iter().all(is_type_name),
        "required" => rule.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
        "enum" => rule.is_array(),
        "pattern" => rule.as_str().and_then(Pattern::new).is_some(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => rule.is_number(),
        "minLength" | "maxLength" | "minItems" | "maxItems" => rule.is_u64(),
        other => !BEYOND_BUILT_IN.contains(&other),
    }
}
