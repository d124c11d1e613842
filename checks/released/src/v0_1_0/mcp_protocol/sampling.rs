//! `mcp_protocol::sampling`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Content, Downgrade, JsonObject, Media, Role, Text,
    sampling::{
        Block, Blocks, CreateMessage, CreateMessageResult, ModelPreferences, SamplingMessage,
        ToolResult, ToolUse,
    },
    tools::ToolInfo,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

fn create_message() {
    implements!(CreateMessage: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(CreateMessage: Downgrade);
    implements!(CreateMessage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: CreateMessage) {
        let _: Vec<SamplingMessage> = value.messages;
        let _: u32 = value.max_tokens;
        let _: Option<String> = value.system_prompt;
        let _: Option<ModelPreferences> = value.model_preferences;
        let _: Option<String> = value.include_context;
        let _: Option<f64> = value.temperature;
        let _: Option<Vec<String>> = value.stop_sequences;
        let _: Option<JsonObject> = value.metadata;
        let _: Option<Vec<ToolInfo>> = value.tools;
        let _: Option<JsonObject> = value.tool_choice;
    }

    fn new(messages: impl Into<Vec<SamplingMessage>>, max_tokens: u32) -> CreateMessage {
        CreateMessage::new(messages, max_tokens)
    }

    fn system_prompt(this: CreateMessage, system_prompt: impl Into<String>) -> CreateMessage {
        CreateMessage::system_prompt(this, system_prompt)
    }

    fn model_preferences(
        this: CreateMessage,
        model_preferences: impl Into<ModelPreferences>,
    ) -> CreateMessage {
        CreateMessage::model_preferences(this, model_preferences)
    }

    fn temperature(this: CreateMessage, temperature: impl Into<f64>) -> CreateMessage {
        CreateMessage::temperature(this, temperature)
    }

    fn stop_sequences(
        this: CreateMessage,
        stop_sequences: impl Into<Vec<String>>,
    ) -> CreateMessage {
        CreateMessage::stop_sequences(this, stop_sequences)
    }

    fn tools(this: CreateMessage, tools: impl Into<Vec<ToolInfo>>) -> CreateMessage {
        CreateMessage::tools(this, tools)
    }

    fn tool_choice(this: CreateMessage, tool_choice: impl Into<JsonObject>) -> CreateMessage {
        CreateMessage::tool_choice(this, tool_choice)
    }
}

fn model_preferences() {
    implements!(ModelPreferences: Debug + Clone + Default + PartialEq + Serialize);
    implements!(ModelPreferences: DeserializeOwned);
    implements!(ModelPreferences: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ModelPreferences) {
        let _: Option<Vec<JsonObject>> = value.hints;
        let _: Option<f64> = value.cost_priority;
        let _: Option<f64> = value.speed_priority;
        let _: Option<f64> = value.intelligence_priority;
    }

    fn hints(this: ModelPreferences, hints: impl Into<Vec<JsonObject>>) -> ModelPreferences {
        ModelPreferences::hints(this, hints)
    }

    fn cost_priority(this: ModelPreferences, cost_priority: impl Into<f64>) -> ModelPreferences {
        ModelPreferences::cost_priority(this, cost_priority)
    }

    fn speed_priority(this: ModelPreferences, speed_priority: impl Into<f64>) -> ModelPreferences {
        ModelPreferences::speed_priority(this, speed_priority)
    }

    fn intelligence_priority(
        this: ModelPreferences,
        intelligence_priority: impl Into<f64>,
    ) -> ModelPreferences {
        ModelPreferences::intelligence_priority(this, intelligence_priority)
    }
}

fn sampling_message() {
    implements!(SamplingMessage: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(SamplingMessage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Role, Blocks) -> SamplingMessage = SamplingMessage::new;

    fn fields(value: SamplingMessage) {
        let _: Role = value.role;
        let _: Blocks = value.content;
        let _: Option<JsonObject> = value.meta;
    }

    fn user(text: impl Into<String>) -> SamplingMessage {
        SamplingMessage::user(text)
    }
}

fn blocks() {
    implements!(Blocks: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Downgrade);
    implements!(Blocks: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Vec<Block>) -> Blocks = Blocks::Many;
    let _: fn(Box<Block>) -> Blocks = Blocks::One;

    let _: fn(&Blocks) -> &[Block] = Blocks::as_slice;

    fn exhaustive(value: Blocks) {
        match value {
            Blocks::Many(..) => {}
            Blocks::One(..) => {}
        }
    }

    fn text(text: impl Into<String>) -> Blocks {
        Blocks::text(text)
    }
}

fn block() {
    implements!(Block: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Downgrade);
    implements!(Block: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Text) -> Block = Block::Text;
    let _: fn(Media) -> Block = Block::Image;
    let _: fn(Media) -> Block = Block::Audio;
    let _: fn(ToolUse) -> Block = Block::ToolUse;
    let _: fn(ToolResult) -> Block = Block::ToolResult;
}

fn tool_use() {
    implements!(ToolUse: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(ToolUse: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ToolUse) {
        let _: String = value.id;
        let _: String = value.name;
        let _: JsonObject = value.input;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(id: impl Into<String>, name: impl Into<String>, input: JsonObject) -> ToolUse {
        ToolUse::new(id, name, input)
    }
}

fn tool_result() {
    implements!(ToolResult: Debug + Clone + Default + PartialEq + Serialize + DeserializeOwned);
    implements!(ToolResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ToolResult) {
        let _: String = value.tool_use_id;
        let _: Vec<Content> = value.content;
        let _: Option<Value> = value.structured_content;
        let _: Option<bool> = value.is_error;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(tool_use_id: impl Into<String>, content: Vec<Content>) -> ToolResult {
        ToolResult::new(tool_use_id, content)
    }

    fn structured_content(this: ToolResult, structured_content: impl Into<Value>) -> ToolResult {
        ToolResult::structured_content(this, structured_content)
    }

    fn is_error(this: ToolResult, is_error: impl Into<bool>) -> ToolResult {
        ToolResult::is_error(this, is_error)
    }
}

fn create_message_result() {
    implements!(CreateMessageResult: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(CreateMessageResult: Downgrade);
    implements!(CreateMessageResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&CreateMessageResult) -> String = CreateMessageResult::text;

    fn fields(value: CreateMessageResult) {
        let _: Role = value.role;
        let _: Blocks = value.content;
        let _: String = value.model;
        let _: Option<String> = value.stop_reason;
        let _: Option<JsonObject> = value.meta;
    }

    fn new(model: impl Into<String>, content: Blocks) -> CreateMessageResult {
        CreateMessageResult::new(model, content)
    }

    fn stop_reason(
        this: CreateMessageResult,
        stop_reason: impl Into<String>,
    ) -> CreateMessageResult {
        CreateMessageResult::stop_reason(this, stop_reason)
    }
}
