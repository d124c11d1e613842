//! What the server offers, each list fetched from its own seat.

use mcp_host::{Application, Error, Host, Model, Seats, User};
use mcp_protocol::{
    prompts::PromptInfo,
    resources::{ResourceInfo, TemplateInfo},
    tools::ToolInfo,
};

use crate::{arguments::Parameter, show};

#[derive(Default)]
pub(crate) struct Inventory {
    pub(crate) tools: Vec<ToolInfo>,
    pub(crate) resources: Vec<ResourceInfo>,
    pub(crate) templates: Vec<TemplateInfo>,
    pub(crate) prompts: Vec<PromptInfo>,
}

impl Inventory {
    pub(crate) async fn fetch(host: &Host) -> Result<Self, Error> {
        let (Seats { model, application, user }, mut found) = (host.seats(), Self::default());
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
        self.tools.iter().find(|tool| tool.name == name).map(Parameter::of_tool).unwrap_or_default()
    }

    pub(crate) fn prompt_parameters(&self, name: &str) -> Vec<Parameter> {
        self.prompts
            .iter()
            .find(|prompt| prompt.name == name)
            .map(Parameter::of_prompt)
            .unwrap_or_default()
    }

    pub(crate) fn print(&self) {
        let usage = |command: String, parameters: Vec<Parameter>| {
            parameters.iter().fold(command, |usage, it| {
                format!("{usage} {}{}", it.name, if it.required { "" } else { "?" })
            })
        };
        let tools = self.tools.iter().map(|it| {
            (usage(format!("call {}", it.name), Parameter::of_tool(it)), &it.description)
        });
        let resources = self.resources.iter().map(|it| (format!("@{}", it.uri), &it.description));
        let templates =
            self.templates.iter().map(|it| (format!("@{}", it.uri_template), &it.description));
        let prompts = self
            .prompts
            .iter()
            .map(|it| (usage(format!("/{}", it.name), Parameter::of_prompt(it)), &it.description));
        section(show::decided::<Model>, "calls tools:", tools.collect());
        section(
            show::decided::<Application>,
            "attaches resources:",
            resources.chain(templates).collect(),
        );
        section(show::decided::<User>, "picks prompts:", prompts.collect());
    }
}

fn section(announce: fn(&str), heading: &str, pieces: Vec<(String, &Option<String>)>) {
    announce(&format!("{heading}{}", if pieces.is_empty() { " none" } else { "" }));
    for (usage, description) in pieces {
        show::indented(&usage);
        if let Some(first) =
            description.as_deref().and_then(|text| text.lines().find(|it| !it.trim().is_empty()))
        {
            show::indented(&format!("    {}", first.trim()));
        }
    }
}
