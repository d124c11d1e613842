//! One thing that a server lists: whose it is, how it is used, and what it takes.

use mcp_host::{Application, Model, User};
use mcp_protocol::{
    prompts::PromptInfo,
    resources::{ResourceInfo, TemplateInfo},
    tools::ToolInfo,
};

use crate::{arguments::Parameter, show};

#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Tool(&'a ToolInfo),
    Resource(&'a ResourceInfo),
    Template(&'a TemplateInfo),
    Prompt(&'a PromptInfo),
}

impl<'a> Piece<'a> {
    pub(crate) fn name(self) -> &'a str {
        match self {
            Self::Tool(tool) => &tool.name,
            Self::Resource(resource) => &resource.name,
            Self::Template(template) => &template.name,
            Self::Prompt(prompt) => &prompt.name,
        }
    }

    /// Whether `typed` is its name or its URI.
    pub(crate) fn is_called(self, typed: &str) -> bool {
        match self {
            Self::Tool(tool) => tool.name == typed,
            Self::Resource(resource) => resource.name == typed || resource.uri == typed,
            Self::Template(template) => template.name == typed || template.uri_template == typed,
            Self::Prompt(prompt) => prompt.name == typed,
        }
    }

    /// For someone who has tried it from another seat, by the name `typed`.
    pub(crate) fn advice(self, typed: &str) -> String {
        let kind = match self {
            Self::Tool(_) => "a tool, which the model calls",
            Self::Resource(_) => "a resource, which the application attaches",
            Self::Template(_) => "a resource template, which the application fills in and attaches",
            Self::Prompt(_) => "a prompt, which the user picks",
        };
        format!("`{typed}` is {kind}: {}", self.usage())
    }

    /// Its entry in a list, with only the first line of its description.
    pub(crate) fn print_entry(self) {
        match self {
            Self::Resource(resource) if !resource.uri.ends_with(&resource.name) => {
                show::indented(&format!("{}, or @{}", self.usage(), resource.name));
            }
            _ => show::indented(&self.usage()),
        }
        let mut lines = self.description().lines().map(str::trim);
        if let Some(summary) = lines.find(|line| !line.is_empty()) {
            show::indented(&format!("    {summary}"));
        }
    }

    /// All that the server says of it.
    pub(crate) fn describe(self) {
        let usage = self.usage();
        match self {
            Self::Tool(_) => show::decided::<Model>(&format!("calls this tool: {usage}")),
            Self::Prompt(_) => show::decided::<User>(&format!("picks this prompt: {usage}")),
            Self::Resource(_) | Self::Template(_) => {
                show::decided::<Application>(&format!("attaches this resource: {usage}"));
            }
        }
        show::indented(self.description());
        for parameter in self.parameters() {
            show::indented(&parameter.describe());
        }
    }

    /// The command that uses it. An optional argument has a `?`.
    fn usage(self) -> String {
        let mut usage = match self {
            Self::Tool(tool) => format!("call {}", tool.name),
            Self::Resource(resource) => format!("@{}", resource.uri),
            Self::Template(template) => format!("@{}", template.uri_template),
            Self::Prompt(prompt) => format!("/{}", prompt.name),
        };
        for parameter in self.parameters() {
            let mark = if parameter.required { "" } else { "?" };
            usage += &format!(" {}{mark}", parameter.name);
        }
        usage
    }

    fn description(self) -> &'a str {
        let description = match self {
            Self::Tool(tool) => &tool.description,
            Self::Resource(resource) => &resource.description,
            Self::Template(template) => &template.description,
            Self::Prompt(prompt) => &prompt.description,
        };
        description.as_deref().unwrap_or_default()
    }

    fn parameters(self) -> Vec<Parameter> {
        match self {
            Self::Tool(tool) => Parameter::of_tool(tool),
            Self::Prompt(prompt) => Parameter::of_prompt(prompt),
            Self::Resource(_) | Self::Template(_) => Vec::new(),
        }
    }
}
