//! Sampling: a server asks the client's model to continue a conversation.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_with::skip_serializing_none;

use crate::{Content, JsonObject, Media, Role, Text, tools::ToolInfo};

/// A conversation for the model to continue.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CreateMessage {
    /// The conversation so far.
    pub messages: Vec<SamplingMessage>,
    /// The longest answer wanted.
    pub max_tokens: u32,
    /// Instructions for the model.
    pub system_prompt: Option<String>,
    /// Which model would suit.
    pub model_preferences: Option<ModelPreferences>,
    /// `none`, `thisServer` or `allServers`.
    pub include_context: Option<String>,
    /// How freely the model chooses its words.
    pub temperature: Option<f64>,
    /// Text at which the model stops.
    pub stop_sequences: Option<Vec<String>>,
    /// Data for the model's provider.
    pub metadata: Option<JsonObject>,
    /// Tools that the model may call.
    pub tools: Option<Vec<ToolInfo>>,
    /// Whether it must: `mode` is `auto`, `required` or `none`.
    pub tool_choice: Option<JsonObject>,
}

impl CreateMessage {
    /// Asks for at most `max_tokens` in answer to `messages`.
    pub fn new(messages: impl Into<Vec<SamplingMessage>>, max_tokens: u32) -> Self {
        Self { messages: messages.into(), max_tokens, ..Self::default() }
    }

    setters!(
        system_prompt: String,
        model_preferences: ModelPreferences,
        temperature: f64,
        stop_sequences: Vec<String>,
        tools: Vec<ToolInfo>,
        tool_choice: JsonObject,
    );
}

/// What matters in the choice of model, each from 0 to 1. The client has the last word.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ModelPreferences {
    /// Objects whose `name` is part of a suitable model's name, best first.
    pub hints: Option<Vec<JsonObject>>,
    /// A low price.
    pub cost_priority: Option<f64>,
    /// A quick answer.
    pub speed_priority: Option<f64>,
    /// A good answer.
    pub intelligence_priority: Option<f64>,
}

impl ModelPreferences {
    setters!(
        hints: Vec<JsonObject>,
        cost_priority: f64,
        speed_priority: f64,
        intelligence_priority: f64,
    );
}

/// One turn of the conversation.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SamplingMessage {
    /// Who speaks.
    pub role: Role,
    /// What is said.
    pub content: Blocks,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl SamplingMessage {
    /// A turn of `role`.
    pub fn new(role: Role, content: Blocks) -> Self {
        Self { role, content, meta: None }
    }

    /// Text in the user's name.
    pub fn user(text: impl Into<String>) -> Self {
        Self::new(Role::User, Blocks::text(text))
    }
}

/// One block or several; the wire tells them apart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Blocks {
    /// A list.
    Many(Vec<Block>),
    /// A bare block.
    One(Box<Block>),
}

impl Blocks {
    /// One block of text.
    pub fn text(text: impl Into<String>) -> Self {
        Self::One(Box::new(Block::Text(Text::new(text))))
    }

    /// The blocks, however many.
    pub fn as_slice(&self) -> &[Block] {
        match self {
            Self::Many(blocks) => blocks,
            Self::One(block) => std::slice::from_ref(block),
        }
    }
}

/// One block of a turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Block {
    /// Text.
    Text(Text),
    /// A picture.
    Image(Media),
    /// Sound.
    Audio(Media),
    /// The model calls a tool.
    ToolUse(ToolUse),
    /// What that call returned.
    ToolResult(ToolResult),
}

/// The model's call of one of the offered tools.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ToolUse {
    /// Names this call.
    pub id: String,
    /// The tool.
    pub name: String,
    /// Its arguments.
    pub input: JsonObject,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl ToolUse {
    /// The call `id` of the tool `name`.
    pub fn new(id: impl Into<String>, name: impl Into<String>, input: JsonObject) -> Self {
        Self { id: id.into(), name: name.into(), input, meta: None }
    }
}

/// What a [`ToolUse`] returned.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolResult {
    /// The call's `id`.
    pub tool_use_id: String,
    /// The result as the model reads it.
    pub content: Vec<Content>,
    /// The result as a program reads it.
    pub structured_content: Option<Value>,
    /// Whether the tool failed.
    pub is_error: Option<bool>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl ToolResult {
    /// The result of the call `tool_use_id`.
    pub fn new(tool_use_id: impl Into<String>, content: Vec<Content>) -> Self {
        Self { tool_use_id: tool_use_id.into(), content, ..Self::default() }
    }

    setters!(structured_content: Value, is_error: bool);
}

/// The model's answer.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CreateMessageResult {
    /// Who speaks: the assistant, as a rule.
    pub role: Role,
    /// What is said.
    pub content: Blocks,
    /// Which model answered.
    pub model: String,
    /// Why it stopped, such as `endTurn` or `toolUse`.
    pub stop_reason: Option<String>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl CreateMessageResult {
    /// An answer by `model`.
    pub fn new(model: impl Into<String>, content: Blocks) -> Self {
        Self { role: Role::Assistant, content, model: model.into(), stop_reason: None, meta: None }
    }

    setters!(stop_reason: String);

    /// Every block of text, joined.
    pub fn text(&self) -> String {
        let texts = self.content.as_slice().iter().filter_map(|block| match block {
            Block::Text(block) => Some(block.text.as_str()),
            _ => None,
        });
        texts.collect()
    }
}
