//! Arguments as they are typed: `name=value`, values alone in order, or one JSON object.

use anyhow::{Context, Result};
use mcp_protocol::{JsonObject, prompts::PromptInfo, tools::ToolInfo};
use serde_json::Value;

/// An argument that a tool or a prompt takes.
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) required: bool,
    /// Whether `3` stays the text "3".
    is_text: bool,
    pub(crate) choices: Vec<String>,
}

impl Parameter {
    pub(crate) fn of_tool(tool: &ToolInfo) -> Vec<Self> {
        let required = tool.input_schema.get("required").and_then(Value::as_array);
        let properties = tool.input_schema.get("properties").and_then(Value::as_object);
        let parameter = |(name, schema): (&String, &Value)| Self {
            name: name.clone(),
            required: required.is_some_and(|all| all.iter().any(|it| it == name)),
            is_text: schema["type"] == "string",
            choices: match schema["enum"].as_array() {
                Some(choices) => choices.iter().map(text).collect(),
                None if schema["type"] == "boolean" => vec!["true".to_owned(), "false".to_owned()],
                None => Vec::new(),
            },
        };
        properties.into_iter().flatten().map(parameter).collect()
    }

    pub(crate) fn of_prompt(prompt: &PromptInfo) -> Vec<Self> {
        let arguments = prompt.arguments.iter().flatten();
        arguments
            .map(|it| Self {
                name: it.name.clone(),
                required: it.required == Some(true),
                is_text: true,
                choices: Vec::new(),
            })
            .collect()
    }
}

pub(crate) fn parse(typed: &str, parameters: &[Parameter]) -> Result<JsonObject> {
    if typed.starts_with('{') {
        return serde_json::from_str(typed).context("the arguments are not a JSON object");
    }
    let mut arguments = JsonObject::new();
    for word in shlex::split(typed).context("a quote is never closed")? {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
        };
        let (name, value) = match word.split_once('=').filter(|(name, _)| is_name(name)) {
            Some(named) => named,
            None => {
                let next = parameters.iter().find(|it| !arguments.contains_key(&it.name));
                (&*next.with_context(|| format!("no argument is left for `{word}`; write name=value, with quotes around spaces"))?.name, &*word)
            }
        };
        let is_text = parameters.iter().any(|it| it.name == name && it.is_text);
        arguments.insert(
            name.to_owned(),
            serde_json::from_str(value).ok().filter(|_| !is_text).unwrap_or_else(|| value.into()),
        );
    }
    Ok(arguments)
}

/// A value as it is typed.
pub(crate) fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
