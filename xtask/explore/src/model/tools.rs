//! MCP's tools and their results, in the form that a model's provider takes.

use mcp_protocol::tools::{CallToolResult, ToolInfo};
use serde_json::json;

use crate::show;

/// MCP allows longer names than OpenAI does.
const MAX_NAME_BYTES: usize = 64;
/// Under this name, `genai` would ask Anthropic for its own search in place of the server's tool.
const RESERVED_NAME: &str = "web_search";

/// The tools that the model is offered.
#[derive(Default)]
pub(crate) struct Toolset {
    tools: Vec<Tool>,
}

pub(crate) struct Tool {
    pub(crate) info: ToolInfo,
    /// What the model calls it: its own name, unless a provider would refuse that.
    alias: String,
}

impl Toolset {
    pub(crate) fn new(listed: &[ToolInfo]) -> Self {
        let mut toolset = Self::default();
        for info in listed {
            let alias = toolset.free_alias(&info.name, listed);
            toolset.tools.push(Tool { info: info.clone(), alias });
        }
        toolset
    }

    /// An alias for `name` that is neither another tool's alias nor its name.
    fn free_alias(&self, name: &str, listed: &[ToolInfo]) -> String {
        let is_taken = |alias: &str| {
            let is_another_name = alias != name && listed.iter().any(|tool| tool.name == alias);
            is_another_name || alias == RESERVED_NAME || self.find(alias).is_some()
        };
        let stem = accepted_name(name);
        let mut alias = stem.clone();
        let mut number = 1;
        while is_taken(&alias) {
            number += 1;
            let suffix = format!("_{number}");
            alias = stem.clone();
            alias.truncate(MAX_NAME_BYTES - suffix.len());
            alias += &suffix;
        }
        alias
    }

    pub(crate) fn find(&self, alias: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.alias == alias)
    }

    pub(crate) fn alias_of(&self, name: &str) -> String {
        let tool = self.tools.iter().find(|tool| tool.info.name == name);
        tool.map_or_else(|| accepted_name(name), |tool| tool.alias.clone())
    }

    pub(crate) fn aliases(&self) -> Vec<&str> {
        self.tools.iter().map(|tool| tool.alias.as_str()).collect()
    }

    /// Nothing if there are no tools, since providers refuse an empty list.
    pub(crate) fn definitions(&self) -> Option<Vec<genai::chat::Tool>> {
        if self.tools.is_empty() {
            return None;
        }
        Some(self.tools.iter().map(Tool::definition).collect())
    }
}

impl Tool {
    /// This is the server's own word for it, and a tool that says nothing may do anything.
    pub(crate) fn is_read_only(&self) -> bool {
        self.info.annotations.as_ref().is_some_and(|hints| hints.read_only_hint == Some(true))
    }

    fn definition(&self) -> genai::chat::Tool {
        let mut schema = self.info.input_schema.clone();
        // Providers want both, even of a tool that takes nothing.
        schema.entry("type").or_insert(json!("object"));
        schema.entry("properties").or_insert(json!({}));
        let description = self.info.description.clone().unwrap_or_default();
        let tool = genai::chat::Tool::new(self.alias.clone());
        tool.with_description(description).with_schema(schema.into())
    }
}

/// `name` as every provider takes it: 1 to 64 of ASCII's letters and digits, `_` and `-`.
pub(crate) fn accepted_name(name: &str) -> String {
    if name.is_empty() {
        return "_".to_owned();
    }
    let accepted = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().map(accepted).take(MAX_NAME_BYTES).collect()
}

/// What came of a call.
pub(crate) enum Outcome {
    Succeeded(String),
    Failed(String),
    /// It never reached the server, for this reason.
    NotRun(String),
}

impl Outcome {
    pub(crate) fn of(result: &CallToolResult) -> Self {
        let text = show::tool_result(result);
        if result.failed() { Self::Failed(text) } else { Self::Succeeded(text) }
    }

    /// What the model reads. Most providers have no place for `isError`, so it is said in words.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Succeeded(text) => text.clone(),
            Self::Failed(text) => format!("Error: {text}"),
            Self::NotRun(reason) => format!("Not run: {reason}."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tool_gets_an_accepted_name_of_its_own_and_a_good_name_is_kept() {
        let long = "x".repeat(70);
        let longer = "x".repeat(71);
        let names = ["a.b", "a/b", "a_b", "né", "web_search", &long, &longer];
        let toolset = Toolset::new(&names.map(|name| ToolInfo::new(name, "")));

        let cut = "x".repeat(64);
        let numbered = format!("{}_2", "x".repeat(62));
        let expected = ["a_b_2", "a_b_3", "a_b", "n_", "web_search_2", &cut, &numbered];
        assert_eq!(toolset.aliases(), expected);
    }
}
