//! What goes into a prompt: a flat list of texts, with no types, because a person types them.
//!
//! A field that is an enum or a number is parsed from its text, in `input/`.

mod fields;
mod typed;

use std::collections::HashSet;

use mcp_protocol::{JsonObject, jsonrpc::Raw, prompts::PromptArgument};
use mcp_runtime::{BuildError, Error, Quoted, schema::field_with_alias};
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::fields::Fields;
use crate::Prompt;

/// The limit of values in `arguments` that came as a string.
const MAX_PARSED_VALUES: usize = 10_000;

/// What one prompt takes.
pub(crate) struct Input {
    fields: Fields,
}

impl Input {
    /// The input of a `P`: the arguments `written` by hand, or else the fields of its type.
    pub(crate) fn of<P: Prompt>(written: Option<Vec<PromptArgument>>) -> Result<Self, BuildError> {
        let fields = match written {
            Some(arguments) => Fields::written(arguments),
            None => Fields::of::<P::Args>()?,
        };
        let mut names = HashSet::new();
        for argument in &fields.arguments {
            if !names.insert(&argument.name) {
                return Err(BuildError::new(format!("it has two arguments `{}`", argument.name)));
            }
        }
        Ok(Self { fields })
    }

    pub(crate) fn arguments(&self) -> &[PromptArgument] {
        &self.fields.arguments
    }

    /// All that the argument `name` takes, if it is an enum or a boolean.
    pub(crate) fn choices(&self, name: &str) -> &[String] {
        self.fields.choices(name)
    }

    pub(crate) fn decode<A: DeserializeOwned>(&self, arguments: Option<Value>) -> Result<A, Error> {
        let mut texts = JsonObject::new();
        for (name, value) in into_object(arguments)? {
            let name = self.resolve_alias::<A>(name)?;
            if let Some(text) = into_text(value) {
                texts.insert(name, text.into());
            }
        }
        for argument in self.arguments() {
            if argument.required == Some(true) && !texts.contains_key(&argument.name) {
                return Err(missing(argument));
            }
        }
        self.fields.decode(texts)
    }

    pub(crate) fn ensure_known(&self, name: &str) -> Result<(), Error> {
        if self.has(name) { Ok(()) } else { Err(self.unknown(name)) }
    }

    /// `name` itself, or the argument that it is a `#[serde(alias)]` of.
    fn resolve_alias<A: DeserializeOwned>(&self, name: String) -> Result<String, Error> {
        if self.has(&name) {
            return Ok(name);
        }
        match field_with_alias::<A>(&name) {
            Some(field) if self.has(&field) => Ok(field),
            _ => Err(self.unknown(&name)),
        }
    }

    fn has(&self, name: &str) -> bool {
        self.arguments().iter().any(|argument| argument.name == name)
    }

    fn unknown(&self, name: &str) -> Error {
        let names: Vec<&str> = self.arguments().iter().map(|known| known.name.as_str()).collect();
        let known = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let message = format!("There is no argument {}. This prompt takes: {known}.", Quoted(name));
        Error::invalid_argument(message)
    }
}

fn missing(argument: &PromptArgument) -> Error {
    let name = &argument.name;
    Error::invalid_argument(match &argument.description {
        Some(description) => format!("The argument `{name}` is required: {description}"),
        None => format!("The argument `{name}` is required."),
    })
}

/// None for a blank. Hosts send every box of their form, filled in or not.
fn into_text(value: Value) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) if text.trim().is_empty() => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    }
}

/// The arguments, also if the host sent their object as a string.
fn into_object(arguments: Option<Value>) -> Result<JsonObject, Error> {
    let object = match arguments {
        None => Some(JsonObject::new()),
        Some(Value::Object(object)) => Some(object),
        Some(Value::String(json)) => {
            Raw::parse(&json, MAX_PARSED_VALUES).and_then(|raw| raw.decode().ok())
        }
        Some(_) => None,
    };
    object.ok_or_else(|| Error::invalid_argument("`arguments` must be an object of texts."))
}
