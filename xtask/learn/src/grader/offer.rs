//! What a learner's server lists, and whether each piece has the right decider.

use mcp_protocol::{
    prompts::PromptInfo,
    resources::{ResourceInfo, TemplateInfo},
    tools::ToolInfo,
};

use super::failure::{Failure, Graded, Seen};

const WHEN: &str = "the host listed what your server offers";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Primitive {
    Tool,
    Resource,
    Prompt,
}

#[derive(Default)]
pub(crate) struct Offer {
    pub(super) tools: Vec<ToolInfo>,
    pub(super) resources: Vec<ResourceInfo>,
    pub(super) templates: Vec<TemplateInfo>,
    pub(super) prompts: Vec<PromptInfo>,
}

impl Primitive {
    const ALL: [Self; 3] = [Self::Tool, Self::Resource, Self::Prompt];

    fn noun(self) -> &'static str {
        match self {
            Self::Tool => "tool",
            Self::Resource => "resource",
            Self::Prompt => "prompt",
        }
    }

    /// What follows when a piece that should be `self` is not there at all.
    fn when_missing(self) -> &'static str {
        match self {
            Self::Tool => "The model can call only what is in the list of tools.",
            Self::Resource => "The application can attach only what it finds in the list.",
            Self::Prompt => "The user can pick only what is in the menu of prompts.",
        }
    }

    /// What follows when a piece that should be `wanted` is `self`.
    fn in_place_of(self, wanted: Self) -> &'static str {
        match (self, wanted) {
            (Self::Tool, Self::Resource) => "the model must think of asking for it",
            (Self::Tool, _) => "no user finds it in a menu, and the model starts it when it likes",
            (Self::Resource, Self::Tool) => {
                "the application reads it whenever it likes, and the model cannot when it must"
            }
            (Self::Resource, _) => "the application attaches it when it likes, and nobody picks it",
            (Self::Prompt, Self::Tool) => "the model must wait for a user to pick it",
            (Self::Prompt, _) => "the model does without it unless a user remembers to pick it",
        }
    }
}

impl Offer {
    pub(crate) fn tool(&self, name: &str) -> Graded<&ToolInfo> {
        let found = self.tools.iter().find(|tool| tool.name == name);
        found.ok_or_else(|| self.missing(name, Primitive::Tool))
    }

    pub(crate) fn prompt(&self, name: &str) -> Graded<&PromptInfo> {
        let found = self.prompts.iter().find(|prompt| prompt.name == name);
        found.ok_or_else(|| self.missing(name, Primitive::Prompt))
    }

    pub(crate) fn resource(&self, name: &str) -> Graded<&ResourceInfo> {
        let found = self.resources.iter().find(|resource| resource.name == name);
        found.ok_or_else(|| self.missing(name, Primitive::Resource))
    }

    pub(crate) fn resource_at(&self, uri: &str) -> Graded<&ResourceInfo> {
        let found = self.resources.iter().find(|resource| resource.uri == uri);
        found.ok_or_else(|| self.missing(uri, Primitive::Resource))
    }

    pub(crate) fn template(&self, uri_template: &str) -> Graded<&TemplateInfo> {
        let found = self.templates.iter().find(|template| template.uri_template == uri_template);
        let why = "From the template, the application knows which URIs it can read.";
        found.ok_or_else(|| self.seen().failure(format!("the template {uri_template}"), why))
    }

    /// Checks that `name` is a piece of the kind `wanted`, and of no other.
    pub(crate) fn has_only_as(&self, name: &str, wanted: Primitive) -> Graded {
        if !self.has(name, wanted) {
            return Err(self.missing(name, wanted));
        }
        match self.other_kind(name, wanted) {
            Some(other) => Err(wrong_decider(name, other, wanted)),
            None => Ok(()),
        }
    }

    /// The whole list, for a failure to quote.
    pub(crate) fn seen(&self) -> Seen {
        let mut pieces = Vec::new();
        for tool in &self.tools {
            pieces.push(format!("the tool `{}`", tool.name));
        }
        for resource in &self.resources {
            pieces.push(format!("the resource `{}` at {}", resource.name, resource.uri));
        }
        for template in &self.templates {
            pieces.push(format!("the template `{}` at {}", template.name, template.uri_template));
        }
        for prompt in &self.prompts {
            pieces.push(format!("the prompt `{}`", prompt.name));
        }
        Seen::new(WHEN, if pieces.is_empty() { "nothing".to_owned() } else { pieces.join(", ") })
    }

    fn has(&self, name: &str, kind: Primitive) -> bool {
        match kind {
            Primitive::Tool => self.tools.iter().any(|tool| tool.name == name),
            Primitive::Resource => {
                self.resources.iter().any(|resource| resource.name == name)
                    || self.templates.iter().any(|template| template.name == name)
            }
            Primitive::Prompt => self.prompts.iter().any(|prompt| prompt.name == name),
        }
    }

    fn other_kind(&self, name: &str, wanted: Primitive) -> Option<Primitive> {
        Primitive::ALL.into_iter().find(|kind| *kind != wanted && self.has(name, *kind))
    }

    fn missing(&self, name: &str, wanted: Primitive) -> Failure {
        if let Some(other) = self.other_kind(name, wanted) {
            return wrong_decider(name, other, wanted);
        }
        self.seen().failure(format!("the {} `{name}`", wanted.noun()), wanted.when_missing())
    }
}

fn wrong_decider(name: &str, found: Primitive, wanted: Primitive) -> Failure {
    let seen = Seen::new(WHEN, format!("the {} `{name}`", found.noun()));
    let why = format!("`{name}` is a {} here, so {}.", found.noun(), found.in_place_of(wanted));
    seen.failure(format!("`{name}` as a {}", wanted.noun()), why)
}
