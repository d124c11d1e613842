//! From the fields of a Rust type to a prompt's arguments, and from texts back to those fields.

use mcp_protocol::{JsonObject, prompts::PromptArgument};
use mcp_runtime::{
    BuildError, Error,
    schema::{JsonSchema, Schema},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::typed::TypedArgument;

/// The arguments of one prompt.
pub(super) struct Fields {
    /// As they are listed.
    pub(super) arguments: Vec<PromptArgument>,
    /// Those among them that are no plain text.
    typed: Vec<TypedArgument>,
}

impl Fields {
    /// Arguments that are listed by hand are all plain texts.
    pub(super) fn written(arguments: Vec<PromptArgument>) -> Self {
        Self { arguments, typed: Vec::new() }
    }

    /// Of a field's schema only the name, the title, the description and whether it is required are listed.
    pub(super) fn of<A: JsonSchema>() -> Result<Self, BuildError> {
        let schema = Schema::input::<A>()?;
        let json = Value::from(schema.json());
        let required = json["required"].as_array().cloned().unwrap_or_default();

        let mut fields = Self::written(Vec::new());
        for (index, name) in schema.properties().enumerate() {
            let field = &json["properties"][name];
            let mut argument = PromptArgument::new(name).required(required.contains(&name.into()));
            argument.title = field["title"].as_str().map(str::to_owned);
            argument.description = field["description"].as_str().map(str::to_owned);
            if let Some(typed) = TypedArgument::of(name, index + 1, field)? {
                describe_choices(&mut argument, &typed.choices);
                fields.typed.push(typed);
            }
            fields.arguments.push(argument);
        }
        Ok(fields)
    }

    /// All that the argument `name` takes, if it is an enum or a boolean.
    pub(super) fn choices(&self, name: &str) -> &[String] {
        let typed = self.typed.iter().find(|typed| typed.name == name);
        typed.map_or(&[], |typed| &typed.choices)
    }

    /// Turns each text into its field's type.
    pub(super) fn decode<A: DeserializeOwned>(&self, mut values: JsonObject) -> Result<A, Error> {
        let mut unknown_choice = None;
        for typed in &self.typed {
            let Some(Value::String(text)) = values.get(&typed.name) else { continue };
            match typed.parse(text) {
                Ok(value) => values[&typed.name] = value,
                Err(_) if typed.is_placeholder(text) && !self.is_required(&typed.name) => {
                    values.remove(&typed.name);
                }
                Err(error) if typed.choices.is_empty() => return Err(error),
                // It may yet be a `#[serde(alias)]` of a variant, which only the type knows.
                Err(error) => unknown_choice = unknown_choice.or(Some(error)),
            }
        }
        A::deserialize(values).map_err(|error| {
            let other = || Error::invalid_argument(format!("Invalid arguments: {error}."));
            unknown_choice.unwrap_or_else(other)
        })
    }

    fn is_required(&self, name: &str) -> bool {
        self.arguments
            .iter()
            .any(|argument| argument.name == name && argument.required == Some(true))
    }
}

/// The list has no place for choices but the description, and not every host asks for completion.
fn describe_choices(argument: &mut PromptArgument, choices: &[String]) {
    let description = argument.description.as_deref().unwrap_or_default();
    let is_described = |choice: &String| description.contains(&format!("`{choice}`"));
    if !choices.iter().all(is_described) {
        let description = format!("{description} One of: {}.", choices.join(", "));
        argument.description = Some(description.trim_start().to_owned());
    }
}
