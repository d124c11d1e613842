//! JSON Schemas from Rust types, and values checked against them.
//!
//! Arguments that are right are decoded straight into their type. Only when that fails are they read again,
//! to mend what a host has garbled and to explain what is really wrong.

mod describe;
mod exact;
mod fit;
mod path;
mod pattern;
mod portable;
mod probe;
mod survey;
mod values;
mod written;

use std::collections::HashMap;

use mcp_protocol::{Encoded, JsonObject, jsonrpc::Raw};
pub use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

pub use self::probe::field_with_alias;
use self::{
    fit::{Fit, Mode},
    pattern::Pattern,
    probe::Probe,
};
use crate::{BuildError, Error, Quoted};

/// The arguments of something that takes none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
pub struct NoArguments {}

/// A JSON Schema, ready to publish and to check values against.
#[derive(Debug)]
pub struct Schema {
    /// What is enforced.
    rules: Value,
    /// What is published beside that: the choices [on offer](Schema::offer) for some properties.
    choices: Vec<(String, Vec<String>)>,
    properties: Vec<survey::Property>,
    /// Whether it has bounds, lengths or patterns, which a Rust type does not keep to by itself.
    has_constraints: bool,
    patterns: HashMap<String, Pattern>,
    /// Set if the schema was written by hand, so that no Rust type stands behind it.
    written: Option<written::Validator>,
}

impl Schema {
    /// The schema of what a `T` is decoded from, in the subset that every host takes. It must be an object's.
    pub fn input<T: JsonSchema>() -> Result<Self, BuildError> {
        let schema = portable::input::<T>()?;
        if schema["type"] != "object" {
            let name = T::schema_name();
            return Err(BuildError::new(format!(
                "arguments must be a struct with named fields, not `{name}`"
            )));
        }
        Self::checked_here(schema)
    }

    /// The schema of what a `T` is encoded as, in the subset that every host takes.
    pub fn output<T: JsonSchema>() -> Result<Self, BuildError> {
        Self::checked_here(portable::output::<T>()?)
    }

    /// A schema written by hand. It is published as it is.
    ///
    /// Types, properties, lists, enums, bounds and patterns are checked here. A schema that says more, with
    /// `$ref` or `anyOf` for instance, needs the feature `full-validation` and is refused without it.
    pub fn written(schema: JsonObject) -> Result<Self, BuildError> {
        let schema = Value::Object(schema);
        let written = Some(written::Validator::new(&schema)?);
        Ok(Self { written, ..Self::checked_here(schema)? })
    }

    pub(crate) fn checked_here(rules: Value) -> Result<Self, BuildError> {
        let properties = survey::properties(&rules);
        Ok(Self {
            choices: Vec::new(),
            properties,
            has_constraints: survey::has_constraints(&rules),
            patterns: survey::patterns(&rules),
            rules,
            written: None,
        })
    }

    /// The schema as it is published.
    pub fn json(&self) -> JsonObject {
        let mut published = self.rules.as_object().cloned().unwrap_or_default();
        for (property, choices) in &self.choices {
            let properties = published.get_mut("properties");
            if let Some(schema) = properties.and_then(|it| it.get_mut(property)) {
                publish_choices(schema, choices);
            }
        }
        published
    }

    /// The names of its properties, in order.
    pub fn properties(&self) -> impl Iterator<Item = &str> {
        self.properties.iter().map(|it| it.name.as_str())
    }

    /// Publishes `choices` as the `enum` of `property`, or of its items if it is a list, and leaves it to the handler to judge the value.
    pub fn offer(&mut self, property: &str, choices: Vec<String>) {
        self.choices.push((property.to_owned(), choices));
    }

    /// Decodes `arguments`, an object. None is as good as an empty one.
    ///
    /// What the schema makes unambiguous is mended: a number or a boolean in quotes, `3.0` for an integer,
    /// an array or an object sent as a string, a `#[serde(alias)]`, and null, `"null"` or `""` for an optional
    /// argument that cannot take it. For the rest, the
    /// [error](crate::ErrorKind::InvalidArgument) names each argument at fault and what it takes.
    pub fn decode<T: DeserializeOwned>(&self, arguments: Option<Raw<'_>>) -> Result<T, Error> {
        self.decode_ignoring(arguments, &[])
    }

    /// Like [`decode`](Self::decode), and drops each of the arguments `ignored` that the schema does not declare.
    pub fn decode_ignoring<T: DeserializeOwned>(
        &self,
        arguments: Option<Raw<'_>>,
        ignored: &[String],
    ) -> Result<T, Error> {
        let text = arguments.map_or("{}", Raw::json);
        if let Some(arguments) = self.decode_exact(text) {
            return Ok(arguments);
        }
        let unreadable =
            |error| Error::invalid_argument(format!("Unreadable arguments: {}.", reason(&error)));
        let arguments = serde_json::from_str(text).map_err(unreadable)?;
        self.fit(arguments, ignored).map_err(Error::invalid_argument)
    }

    /// Like [`decode`](Self::decode), for arguments that are parsed already.
    pub fn decode_value<T: DeserializeOwned>(&self, arguments: Value) -> Result<T, Error> {
        self.fit(arguments, &[]).map_err(Error::invalid_argument)
    }

    /// The fast path. None sends the arguments down the slow one.
    fn decode_exact<T: DeserializeOwned>(&self, text: &str) -> Option<T> {
        if self.written.is_some() {
            return None;
        }
        exact::decode(self, text)
    }

    pub(crate) fn fit<T: DeserializeOwned>(
        &self,
        mut value: Value,
        ignored: &[String],
    ) -> Result<T, String> {
        let probe = self.written.is_none().then(Probe::of::<T>);
        self.check(&mut value, Fit::for_input(self, probe, ignored))?;
        into_type(value)
    }

    fn check<'a>(&'a self, value: &mut Value, fit: Fit<'a>) -> Result<(), String> {
        let fitted = fit.run(value, &self.rules);
        match &self.written {
            Some(validator) => validator.judge(value, fitted),
            None => fitted,
        }
    }

    /// Encodes `output` so that it fits the schema: an optional field that is null is left out.
    pub fn encode(&self, output: &impl Serialize) -> Result<Encoded, Error> {
        let encoded = Encoded::new(output).map_err(Error::internal)?;
        let text = encoded.json();
        // A line end can come only from raw JSON inside the output, and would break the frame.
        let is_suspect = |at: usize| !text[at..].starts_with('n') || text[at..].starts_with("null");
        if self.written.is_none()
            && !self.has_constraints
            && !memchr::memchr3_iter(b'n', b'\n', b'\r', text.as_bytes()).any(is_suspect)
        {
            return Ok(encoded);
        }
        let mut value: Value = serde_json::from_str(text).map_err(Error::internal)?;
        self.check(&mut value, Fit::new(self, Mode::Output)).map_err(|why| {
            Error::internal(format_args!("an output does not fit its schema: {why}"))
        })?;
        Encoded::new(&value).map_err(Error::internal)
    }
}

/// Sets the `enum` of `schema` so that each of `choices` fits it. With none, no value would, so none is set.
fn publish_choices(schema: &mut Value, choices: &[String]) {
    let Some(schema) = schema.as_object_mut().filter(|_| !choices.is_empty()) else { return };
    let has_type = |wanted: &str| {
        schema.get("type").is_some_and(|rule| fit::kinds(rule).any(|kind| kind == wanted))
    };
    if has_type("array") {
        return publish_choices(schema.entry("items").or_insert(JsonObject::new().into()), choices);
    }
    let is_parsed =
        !has_type("string") && ["integer", "number", "boolean"].into_iter().any(has_type);
    let typed = |choice: &String| {
        let parsed = choice.parse::<Value>().ok().filter(|_| is_parsed);
        parsed.unwrap_or_else(|| choice.as_str().into())
    };
    schema.insert("enum".to_owned(), choices.iter().map(typed).collect());
}

/// Decodes a value that fits its schema. The type may still object, and the error says where.
pub(crate) fn into_type<T: DeserializeOwned>(value: Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        match error.path().to_string().as_str() {
            "." => format!("Invalid arguments: {}.", reason(error.inner())),
            path => format!("{} is invalid: {}.", Quoted(path), reason(error.inner())),
        }
    })
}

/// What serde says, without a position in a text that the reader has not got, and without a huge value.
pub(crate) fn reason(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let text =
        text.rsplit_once(" at line ").filter(|_| error.line() > 0).map_or(&*text, |(text, _)| text);
    if text.len() <= 400 {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(100), text.ceil_char_boundary(text.len() - 200));
    format!("{}…{}", &text[..head], &text[tail..])
}
