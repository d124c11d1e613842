//! What goes into a prompt: a flat list of texts, with no types, because a person types them.

use mcp_protocol::{JsonObject, jsonrpc::Raw, prompts::PromptArgument};
use mcp_runtime::{
    BuildError, Error, Quoted,
    schema::{Schema, field_with_alias},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Prompt;

pub(crate) struct Input {
    arguments: Vec<PromptArgument>,
}

impl Input {
    /// The input of a `P`: the arguments `written` by hand, or else the fields of its type.
    pub(crate) fn of<P: Prompt>(written: Option<Vec<PromptArgument>>) -> Result<Self, BuildError> {
        let arguments = written.map_or_else(derive::<P>, Ok)?;
        for (index, argument) in arguments.iter().enumerate() {
            if arguments[..index].iter().any(|earlier| earlier.name == argument.name) {
                return Err(BuildError::new(format!("it has two arguments `{}`", argument.name)));
            }
        }
        Ok(Self { arguments })
    }

    pub(crate) fn arguments(&self) -> &[PromptArgument] {
        &self.arguments
    }

    pub(crate) fn decode<A: DeserializeOwned>(
        &self,
        arguments: Option<Raw<'_>>,
    ) -> Result<A, Error> {
        let mut texts = JsonObject::new();
        for (name, value) in arguments.map_or_else(|| Ok(JsonObject::new()), object)? {
            let name = self.own_name::<A>(name)?;
            match value {
                // Hosts send every box of their form, filled in or not.
                Value::Null => {}
                Value::String(text) if text.trim().is_empty() => {}
                Value::String(_) => drop(texts.insert(name, value)),
                other => drop(texts.insert(name, other.to_string().into())),
            }
        }
        let mut required = self.arguments.iter().filter(|argument| argument.required == Some(true));
        if let Some(missing) = required.find(|argument| !texts.contains_key(&argument.name)) {
            let about =
                missing.description.as_ref().map_or(".".to_owned(), |text| format!(": {text}"));
            return Err(Error::invalid_argument(format!(
                "The argument `{}` is required{about}",
                missing.name
            )));
        }
        A::deserialize(texts)
            .map_err(|error| Error::invalid_argument(format!("Invalid arguments: {error}.")))
    }

    /// `name` itself, or the argument that it is a `#[serde(alias)]` of.
    fn own_name<A: DeserializeOwned>(&self, name: String) -> Result<String, Error> {
        let Err(unknown) = self.ensure_known(&name) else { return Ok(name) };
        field_with_alias::<A>(&name).filter(|field| self.ensure_known(field).is_ok()).ok_or(unknown)
    }

    pub(crate) fn ensure_known(&self, name: &str) -> Result<(), Error> {
        let names = self.arguments.iter().map(|argument| argument.name.as_str());
        if names.clone().any(|known| known == name) {
            return Ok(());
        }
        let known = if self.arguments.is_empty() {
            "none".to_owned()
        } else {
            names.collect::<Vec<_>>().join(", ")
        };
        Err(Error::invalid_argument(format!(
            "There is no argument {}. This prompt takes: {known}.",
            Quoted(name)
        )))
    }
}

/// Of a field's schema only the name, the description and whether it is required are kept.
fn derive<P: Prompt>() -> Result<Vec<PromptArgument>, BuildError> {
    let schema = Value::from(Schema::input::<P::Args>()?.json());
    let is_required =
        |name: &str| schema["required"].as_array().is_some_and(|all| all.contains(&name.into()));
    let argument = |(name, field): (&String, &Value)| {
        // Any text must fit, such as the `$1` with which a host fetches a prompt to fill in later.
        if field["type"] != "string" || field.get("enum").is_some() || field.get("oneOf").is_some()
        {
            return Err(BuildError::new(format!(
                "an argument has no type, so `{name}` must be a `String`"
            )));
        }
        let mut argument = PromptArgument::new(name).required(is_required(name));
        argument.title = field["title"].as_str().map(str::to_owned);
        argument.description = field["description"].as_str().map(str::to_owned);
        Ok(argument)
    };
    schema["properties"].as_object().into_iter().flatten().map(argument).collect()
}

/// The arguments, also if the host sent their object as a string.
fn object(arguments: Raw<'_>) -> Result<JsonObject, Error> {
    let quoted = || Raw::parse(&arguments.text()?, 10_000)?.decode().ok();
    let object = arguments.decode().ok().or_else(quoted);
    object.ok_or_else(|| Error::invalid_argument("`arguments` must be an object of texts."))
}
