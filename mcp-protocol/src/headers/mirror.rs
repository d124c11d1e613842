//! Arguments of a tool that are repeated in `Mcp-Param-*` headers, because its schema marks them with `x-mcp-header`.

use std::borrow::Cow;

use serde_json::Value;

use crate::{JsonObject, jsonrpc::Raw};

const ANNOTATION: &str = "x-mcp-header";
const HEADER_PREFIX: &str = "mcp-param-";
/// The limit for an object that was sent as a JSON string.
const MAX_QUOTED_VALUES: usize = 10_000;

/// An argument that its schema marks with `x-mcp-header`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mirror {
    header: String,
    path: Vec<String>,
}

/// A use of `x-mcp-header` that the spec forbids.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`x-mcp-header`: {0}")]
pub struct InvalidMirror(String);

impl Mirror {
    /// Every marked argument of an input schema.
    pub fn find_all(schema: &JsonObject) -> Result<Vec<Self>, InvalidMirror> {
        let mut found = Vec::new();
        search(schema, Some(&[]), &mut found)?;
        Ok(found)
    }

    /// The header's whole name, in lower case.
    pub fn header(&self) -> &str {
        &self.header
    }

    /// The argument's value, unless it is missing or null.
    ///
    /// An object that was sent as a JSON string is looked into, since a lenient server will do so too.
    pub fn value(&self, arguments: &Value) -> Option<Value> {
        let mut value = Cow::Borrowed(arguments);
        for key in &self.path {
            if let Some(text) = value.as_str() {
                let unquoted = Raw::parse(text, MAX_QUOTED_VALUES)?;
                value = Cow::Owned(unquoted.decode().ok()?);
            }
            value = Cow::Owned(value.get(key)?.clone());
        }
        if value.is_null() { None } else { Some(value.into_owned()) }
    }
}

/// `path` is the chain of `properties` that leads here, or none once another keyword came between.
fn search(
    schema: &JsonObject,
    path: Option<&[String]>,
    found: &mut Vec<Mirror>,
) -> Result<(), InvalidMirror> {
    for (keyword, value) in schema {
        match (keyword.as_str(), value) {
            (ANNOTATION, name) => found.push(mirror(name, schema, path, found)?),
            ("default" | "examples" | "const" | "enum", _) => {}
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    let Value::Object(property) = property else { continue };
                    let path = path.map(|path| [path, std::slice::from_ref(name)].concat());
                    search(property, path.as_deref(), found)?;
                }
            }
            (_, Value::Object(inner)) => search(inner, None, found)?,
            (_, Value::Array(items)) => {
                for inner in items.iter().filter_map(Value::as_object) {
                    search(inner, None, found)?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn mirror(
    name: &Value,
    property: &JsonObject,
    path: Option<&[String]>,
    others: &[Mirror],
) -> Result<Mirror, InvalidMirror> {
    let refuse = |why: &str| Err(InvalidMirror(format!("{name} {why}")));
    let Some(token) = name.as_str().filter(|name| is_header_name(name)) else {
        return refuse("is not a header name");
    };
    let Some(path) = path.filter(|path| !path.is_empty()) else {
        return refuse("must mark a property that is reached through `properties` alone");
    };
    let kind = property.get("type").and_then(Value::as_str);
    if !matches!(kind, Some("string" | "integer" | "boolean")) {
        return refuse("must mark a string, an integer or a boolean");
    }
    let header = format!("{HEADER_PREFIX}{}", token.to_ascii_lowercase());
    if others.iter().any(|other| other.header == header) {
        return refuse("is used twice");
    }
    Ok(Mirror { header, path: path.to_vec() })
}

fn is_header_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    !name.is_empty() && name.chars().all(is_allowed)
}
