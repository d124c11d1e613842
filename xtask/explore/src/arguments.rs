//! Arguments as they are typed: `name=value`, values alone in order, or one JSON object.

use anyhow::{Context, Result, bail};
use mcp_protocol::{JsonObject, prompts::PromptInfo, tools::ToolInfo};
use serde_json::Value;

const HOW_TO_NAME: &str = "write name=value, with quotes around spaces";

/// An argument that a tool, a prompt or a method takes.
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) required: bool,
    /// Whether `3` stays the text "3".
    is_text: bool,
    pub(crate) choices: Vec<String>,
    /// The JSON type that its schema names.
    kind: Option<String>,
    description: Option<String>,
}

impl Parameter {
    pub(crate) fn text(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            required: false,
            is_text: true,
            choices: Vec::new(),
            kind: None,
            description: None,
        }
    }

    pub(crate) fn of_tool(tool: &ToolInfo) -> Vec<Self> {
        let required = tool.input_schema.get("required").and_then(Value::as_array);
        let properties = tool.input_schema.get("properties").and_then(Value::as_object);
        let mut parameters = Vec::new();
        for (name, schema) in properties.into_iter().flatten() {
            parameters.push(Self {
                name: name.clone(),
                required: required.is_some_and(|names| names.iter().any(|other| other == name)),
                is_text: schema["type"] == "string",
                choices: choices(schema),
                kind: schema["type"].as_str().map(str::to_owned),
                description: schema["description"].as_str().map(str::to_owned),
            });
        }
        parameters
    }

    pub(crate) fn of_prompt(prompt: &PromptInfo) -> Vec<Self> {
        let mut parameters = Vec::new();
        for argument in prompt.arguments.iter().flatten() {
            parameters.push(Self {
                required: argument.required == Some(true),
                description: argument.description.clone(),
                ..Self::text(&argument.name)
            });
        }
        parameters
    }

    /// Its name, whether it is needed, what it takes and what it is for.
    pub(crate) fn describe(&self) -> String {
        let need = if self.required { "required" } else { "optional" };
        let mut facts = vec![need.to_owned()];
        if self.choices.is_empty() {
            facts.extend(self.kind.clone());
        } else {
            facts.push(self.choices.join(" | "));
        }
        let description = self.description.as_deref().unwrap_or_default();
        format!("- {} ({}) {description}", self.name, facts.join(", "))
    }
}

fn choices(schema: &Value) -> Vec<String> {
    match schema["enum"].as_array() {
        Some(choices) => choices.iter().map(text).collect(),
        None if schema["type"] == "boolean" => vec!["true".to_owned(), "false".to_owned()],
        None => Vec::new(),
    }
}

pub(crate) fn parse(typed: &str, parameters: &[Parameter]) -> Result<JsonObject> {
    if typed.starts_with('{') {
        return serde_json::from_str(typed).context("the arguments are not a JSON object");
    }
    let mut arguments = JsonObject::new();
    for word in shlex::split(typed).context("a quote is never closed")? {
        let (name, value) = match word.split_once('=') {
            Some((name, value)) if is_name(name) => (name, value),
            _ => match first_missing(parameters, &arguments) {
                Some(name) => (name, word.as_str()),
                None => bail!("no argument is left for `{word}`; {HOW_TO_NAME}"),
            },
        };
        let parameter = parameters.iter().find(|parameter| parameter.name == name);
        arguments.insert(name.to_owned(), parse_value(value, parameter));
    }
    Ok(arguments)
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

fn first_missing<'a>(parameters: &'a [Parameter], given: &JsonObject) -> Option<&'a str> {
    let mut names = parameters.iter().map(|parameter| parameter.name.as_str());
    names.find(|name| !given.contains_key(*name))
}

/// What reads as JSON is JSON, unless the parameter takes text.
fn parse_value(typed: &str, parameter: Option<&Parameter>) -> Value {
    let takes_text = parameter.is_some_and(|parameter| parameter.is_text);
    match serde_json::from_str(typed) {
        Ok(value) if !takes_text => value,
        _ => Value::from(typed),
    }
}

/// A value as it is typed.
pub(crate) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
