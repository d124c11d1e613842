//! Hand-written schemas. No Rust type stands behind one, so every keyword must be enforced by a checker.

use serde_json::Value;

use super::pattern::Pattern;
use crate::BuildError;

/// The keywords that the [built-in walk](super::fit) does not enforce, or not in full.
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

const KINDS: &[&str] = &["array", "boolean", "integer", "null", "number", "object", "string"];

#[derive(Debug)]
pub(super) enum Validator {
    BuiltIn,
    #[cfg(feature = "full-validation")]
    Full(Box<jsonschema::Validator>),
}

impl Validator {
    pub(super) fn new(schema: &Value) -> Result<Self, BuildError> {
        let Some(keyword) = beyond_built_in(schema) else { return Ok(Self::BuiltIn) };
        #[cfg(feature = "full-validation")]
        return match jsonschema::validator_for(schema) {
            Ok(validator) => Ok(Self::Full(Box::new(validator))),
            Err(error) => {
                Err(BuildError::new(format!("its schema, with `{keyword}`, is invalid: {error}")))
            }
        };
        #[cfg(not(feature = "full-validation"))]
        Err(BuildError::new(format!(
            "its schema's `{keyword}` is invalid, or needs the feature `full-validation` of mcp-runtime"
        )))
    }

    /// The last word on `value`, given what the built-in walk made of it.
    #[cfg_attr(not(feature = "full-validation"), allow(unused_variables))]
    pub(super) fn judge(&self, value: &Value, built_in: Result<(), String>) -> Result<(), String> {
        match self {
            Self::BuiltIn => built_in,
            #[cfg(feature = "full-validation")]
            Self::Full(validator) => validator.validate(value).or_else(|error| {
                // The built-in walk words its complaints better, when it has any.
                built_in?;
                let place = format!("arguments{}", error.instance_path());
                let rule = error.schema_path();
                Err(format!(
                    "{} breaks the schema's `{rule}`: {}.",
                    crate::Quoted(&place),
                    error.masked()
                ))
            }),
        }
    }
}

/// The first keyword that the built-in walk would not enforce, or whose value is not of the usual kind.
fn beyond_built_in(schema: &Value) -> Option<&str> {
    schema.as_object()?.iter().find_map(|(keyword, rule)| {
        let is_schema = |rule: &Value| rule.is_object() || rule.is_boolean();
        let is_usual = match keyword.as_str() {
            "properties" => match rule.as_object().filter(|it| it.values().all(is_schema)) {
                Some(properties) => return properties.values().find_map(beyond_built_in),
                None => false,
            },
            "items" | "additionalProperties" if is_schema(rule) => return beyond_built_in(rule),
            "items" | "additionalProperties" => false,
            "$schema" => rule
                .as_str()
                .is_some_and(|it| it.contains("/2020-12/") || it.contains("/draft-07/")),
            "type" => rule
                .as_array()
                .map_or(std::slice::from_ref(rule), Vec::as_slice)
                .iter()
                .all(|it| KINDS.iter().any(|kind| it == kind)),
            "required" => rule.as_array().is_some_and(|names| names.iter().all(Value::is_string)),
            "enum" => rule.is_array(),
            "pattern" => rule.as_str().is_some_and(|it| Pattern::new(it).is_some()),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => rule.is_number(),
            "minLength" | "maxLength" | "minItems" | "maxItems" => rule.is_u64(),
            other => !BEYOND_BUILT_IN.contains(&other),
        };
        (!is_usual).then_some(keyword.as_str())
    })
}
