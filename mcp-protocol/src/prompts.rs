//! Prompts: the **user** decides to use one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{
    Content, Empty, Icon, JsonObject, ListMethod, Method, Notification, PageParams, Role, User,
    subscriptions::Change,
};

/// `prompts/list`: which prompts are there?
#[derive(Debug, Clone, Copy)]
pub struct ListPrompts;

impl Method for ListPrompts {
    const NAME: &'static str = "prompts/list";
    const CACHEABLE: bool = true;
    type Decider = User;
    type Params = PageParams;
    type Result = ListPromptsResult;
}

impl ListMethod for ListPrompts {
    const FIELD: &'static str = "prompts";
    type Item = PromptInfo;
}

/// `prompts/get`: have the server build a prompt's messages.
#[derive(Debug, Clone, Copy)]
pub struct GetPrompt;

impl Method for GetPrompt {
    const NAME: &'static str = "prompts/get";
    const SUBJECT: Option<&'static str> = Some("name");
    const REPEATABLE: bool = true;
    const MAY_ASK: bool = true;
    type Decider = User;
    type Params = GetPromptParams;
    type Result = GetPromptResult;
}

/// The list of prompts has changed.
#[derive(Debug, Clone, Copy)]
pub struct PromptListChanged;

impl Notification for PromptListChanged {
    const NAME: &'static str = "notifications/prompts/list_changed";
    type Params = Empty;
}

impl Change for PromptListChanged {
    const FILTER: &'static str = "promptsListChanged";
}

/// A prompt as it is listed: the spec's `Prompt`.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PromptInfo {
    /// What the user picks it by, often as a slash command.
    pub name: String,
    /// What a menu shows.
    pub title: Option<String>,
    /// What tells the user when to use it.
    pub description: Option<String>,
    /// What the user fills in.
    pub arguments: Option<Vec<PromptArgument>>,
    /// Pictures for it.
    pub icons: Option<Vec<Icon>>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl PromptInfo {
    /// A prompt with no arguments yet.
    pub fn new(name: impl Into<String>, description: impl Into<String>) -> Self {
        Self { name: name.into(), description: Some(description.into()), ..Self::default() }
    }

    setters!(title: String, arguments: Vec<PromptArgument>, icons: Vec<Icon>, meta: JsonObject);
}

/// One blank for the user to fill in. It has no type: what a person types is text.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PromptArgument {
    /// What programs call it.
    pub name: String,
    /// What people are shown.
    pub title: Option<String>,
    /// What to type.
    pub description: Option<String>,
    /// Whether it must be given.
    pub required: Option<bool>,
}

impl PromptArgument {
    /// An optional argument.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    setters!(title: String, description: String, required: bool);
}

/// One message of a prompt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PromptMessage {
    /// Whose words the model takes it for.
    pub role: Role,
    /// What is said.
    pub content: Content,
}

impl PromptMessage {
    /// A message in the user's name.
    pub fn user(content: impl Into<Content>) -> Self {
        Self { role: Role::User, content: content.into() }
    }

    /// A message in the model's name.
    pub fn assistant(content: impl Into<Content>) -> Self {
        Self { role: Role::Assistant, content: content.into() }
    }
}

/// One page of prompts.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListPromptsResult {
    /// The prompts.
    pub prompts: Vec<PromptInfo>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

/// Which prompt to build, and with what.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetPromptParams {
    /// The prompt.
    pub name: String,
    /// What the user typed.
    pub arguments: Option<BTreeMap<String, String>>,
}

impl GetPromptParams {
    /// A request for `name` with no arguments.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), arguments: None }
    }

    /// Adds one argument.
    #[must_use]
    pub fn argument(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.arguments.get_or_insert_default().insert(name.into(), value.into());
        self
    }
}

/// What getting a prompt returns.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetPromptResult {
    /// What these messages are for.
    pub description: Option<String>,
    /// The messages to put into the conversation.
    pub messages: Vec<PromptMessage>,
}

impl GetPromptResult {
    /// A result of these messages.
    pub fn new(messages: Vec<PromptMessage>) -> Self {
        Self { description: None, messages }
    }

    setters!(description: String);
}
