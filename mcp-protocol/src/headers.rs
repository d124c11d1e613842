//! The HTTP headers of MCP.
//!
//! A stateless request repeats parts of its body in headers, so that a proxy can route it unread. The
//! client writes them and the server checks them by the rules here.

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use crate::{JsonObject, jsonrpc::Raw};

/// The request's revision.
pub const PROTOCOL_VERSION: &str = "mcp-protocol-version";
/// The session, in the handshake era.
pub const SESSION_ID: &str = "mcp-session-id";
/// Mirrors `method`.
pub const METHOD: &str = "mcp-method";
/// Mirrors the [subject](crate::Method::SUBJECT).
pub const NAME: &str = "mcp-name";
/// What the header of a [`Mirror`] starts with.
const PARAM_PREFIX: &str = "mcp-param-";

const ANNOTATION: &str = "x-mcp-header";

/// `text` as a header's value: itself if that is safe, otherwise wrapped in base64.
pub fn encode(text: &str) -> Cow<'_, str> {
    let plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && text.trim() == text;
    if plain && wrapped(text).is_none() {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(format!("=?base64?{}?=", BASE64_STANDARD.encode(text)))
    }
}

/// The text that a header's value stands for, unless it is malformed.
pub fn decode(value: &str) -> Option<Cow<'_, str>> {
    let Some(base64) = wrapped(value) else { return Some(Cow::Borrowed(value)) };
    String::from_utf8(BASE64_STANDARD.decode(base64).ok()?).ok().map(Cow::Owned)
}

fn wrapped(value: &str) -> Option<&str> {
    value.strip_prefix("=?base64?")?.strip_suffix("?=")
}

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
                value = Cow::Owned(Raw::parse(text, 10_000)?.decode().ok()?);
            }
            value = Cow::Owned(value.get(key)?.clone());
        }
        Some(value.into_owned()).filter(|value| !value.is_null())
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
                    let path = path.map(|path| [path, std::slice::from_ref(name)].concat());
                    property.as_object().map_or(Ok(()), |it| search(it, path.as_deref(), found))?;
                }
            }
            (_, Value::Object(inner)) => search(inner, None, found)?,
            (_, Value::Array(items)) => {
                let mut schemas = items.iter().filter_map(Value::as_object);
                schemas.try_for_each(|inner| search(inner, None, found))?;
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
    let is_token = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-.^_`|~".contains(c);
    let Some(token) = name.as_str().filter(|name| !name.is_empty() && name.chars().all(is_token))
    else {
        return refuse("is not a header name");
    };
    let Some(path) = path.filter(|path| !path.is_empty()) else {
        return refuse("must mark a property that is reached through `properties` alone");
    };
    if !matches!(
        property.get("type").and_then(Value::as_str),
        Some("string" | "integer" | "boolean")
    ) {
        return refuse("must mark a string, an integer or a boolean");
    }
    let header = format!("{PARAM_PREFIX}{}", token.to_ascii_lowercase());
    if others.iter().any(|other| other.header == header) {
        return refuse("is used twice");
    }
    Ok(Mirror { header, path: path.to_vec() })
}
