//! What the server offers, each list fetched from its own seat.

use mcp_host::{Application, Error, Host, Model, Seats, User};
use mcp_protocol::{
    prompts::PromptInfo,
    resources::{ResourceInfo, TemplateInfo},
    tools::ToolInfo,
};
use serde_json::Value;
use xtask::screen::{BOLD, Painted};

use crate::{
    arguments::Parameter,
    methods::{self, Extension},
    show,
};

#[derive(Default)]
pub(crate) struct Inventory {
    pub(crate) tools: Vec<ToolInfo>,
    pub(crate) resources: Vec<ResourceInfo>,
    pub(crate) templates: Vec<TemplateInfo>,
    pub(crate) prompts: Vec<PromptInfo>,
    extensions: Vec<Extension>,
    /// Those that the server is known to have, its extensions' included.
    pub(crate) methods: Vec<String>,
}

impl Inventory {
    pub(crate) async fn fetch(host: &Host) -> Result<Self, Error> {
        let Seats { model, application, user } = host.seats();
        let mut found = Self {
            extensions: methods::extensions(host.capabilities()),
            methods: methods::offered(host.capabilities()),
            ..Self::default()
        };
        if host.capabilities().has(&["tools"]) {
            found.tools = model.tools().await?;
        }
        if host.capabilities().has(&["resources"]) {
            found.resources = application.resources().await?;
            // Many servers that have no templates do not know the method.
            found.templates = application.templates().await.unwrap_or_default();
        }
        if host.capabilities().has(&["prompts"]) {
            found.prompts = user.prompts().await?;
        }
        Ok(found)
    }

    pub(crate) fn tool_parameters(&self, name: &str) -> Vec<Parameter> {
        let tool = self.tools.iter().find(|tool| tool.name == name);
        tool.map(Parameter::of_tool).unwrap_or_default()
    }

    pub(crate) fn prompt_parameters(&self, name: &str) -> Vec<Parameter> {
        let prompt = self.prompts.iter().find(|prompt| prompt.name == name);
        prompt.map(Parameter::of_prompt).unwrap_or_default()
    }

    pub(crate) fn print(&self) {
        print_heading::<Model>("calls tools:", self.tools.len());
        for tool in &self.tools {
            let usage = format!("call {}{}", tool.name, usage(&Parameter::of_tool(tool)));
            print_entry(&usage, tool.description.as_deref());
        }

        let count = self.resources.len() + self.templates.len();
        print_heading::<Application>("attaches resources:", count);
        for resource in &self.resources {
            print_entry(&format!("@{}", resource.uri), resource.description.as_deref());
        }
        for template in &self.templates {
            print_entry(&format!("@{}", template.uri_template), template.description.as_deref());
        }

        print_heading::<User>("picks prompts:", self.prompts.len());
        for prompt in &self.prompts {
            let usage = format!("/{}{}", prompt.name, usage(&Parameter::of_prompt(prompt)));
            print_entry(&usage, prompt.description.as_deref());
        }

        for extension in &self.extensions {
            print_extension(extension);
        }
    }
}

fn print_extension(extension: &Extension) {
    let mut heading = format!("EXTENSION {}", extension.id);
    if !extension.settings.is_empty() {
        heading += &format!(" {}", Value::from(extension.settings.clone()));
    }
    show::styled(BOLD, &heading);
    for method in &extension.methods {
        show::indented(&format!("send {method}"));
    }
}

/// Each name after a space, with a `?` if it is optional.
fn usage(parameters: &[Parameter]) -> String {
    let mut usage = String::new();
    for parameter in parameters {
        let mark = if parameter.required { "" } else { "?" };
        usage += &format!(" {}{mark}", parameter.name);
    }
    usage
}

fn print_heading<D: Painted>(heading: &str, count: usize) {
    let note = if count == 0 { " none" } else { "" };
    show::decided::<D>(&format!("{heading}{note}"));
}

/// Only the first line of the description is shown.
fn print_entry(usage: &str, description: Option<&str>) {
    show::indented(usage);
    let mut lines = description.unwrap_or_default().lines().map(str::trim);
    if let Some(summary) = lines.find(|line| !line.is_empty()) {
        show::indented(&format!("    {summary}"));
    }
}
