//! The model's context: all that it is sent, and who put each item there.
//!
//! `context` prints the same items that a request to a real model is made of.

use genai::chat::{
    ChatMessage, ChatRequest, ChatRole, ContentPart, MessageContent, ToolCall, ToolResponse,
};
use mcp_host::{Application, Model, User};
use mcp_protocol::{Role, prompts::PromptMessage, tools::ToolInfo};
use serde_json::Value;
use xtask::screen::{DIM, Painted};

use crate::{
    model::tools::{self, Outcome, Toolset},
    show,
};

#[derive(Default)]
pub(crate) struct Conversation {
    instructions: Option<String>,
    tools: Toolset,
    items: Vec<Item>,
    /// The calls of the model's last reply that have no result yet.
    open_calls: Vec<ToolCall>,
    /// The tools that the model has called with success.
    used_tools: Vec<String>,
}

struct Item {
    /// Prints `heading` after the name of whoever decided, in their colour.
    announce: fn(&str),
    heading: String,
    text: String,
    /// The same, as the model is sent it.
    messages: Vec<ChatMessage>,
}

impl Conversation {
    /// Before anyone speaks, the application has shown the model the instructions and the tools.
    pub(crate) fn new(instructions: Option<&str>, tools: &[ToolInfo]) -> Self {
        let instructions = instructions.map(str::to_owned);
        Self { instructions, tools: Toolset::new(tools), ..Self::default() }
    }

    /// Offers these tools from now on.
    pub(crate) fn offer(&mut self, tools: &[ToolInfo]) {
        self.tools = Toolset::new(tools);
    }

    pub(crate) fn tools(&self) -> &Toolset {
        &self.tools
    }

    /// All that the model gets. The lists of resources and prompts are for the other two seats.
    pub(crate) fn request(&self) -> ChatRequest {
        ChatRequest {
            system: self.instructions.clone(),
            tools: self.tools.definitions(),
            messages: self.messages().cloned().collect(),
            ..ChatRequest::default()
        }
    }

    /// Whether the last word is not the model's own.
    pub(crate) fn awaits_reply(&self) -> bool {
        self.messages().last().is_some_and(|message| message.role != ChatRole::Assistant)
    }

    pub(crate) fn has_used(&self, tool: &str) -> bool {
        self.used_tools.iter().any(|used| used == tool)
    }

    pub(crate) fn add_typed(&mut self, text: &str) {
        let message = ChatMessage::user(text);
        self.add::<User>("typed:".to_owned(), text.to_owned(), vec![message]);
    }

    pub(crate) fn add_prompt(&mut self, name: &str, prompt: &[PromptMessage]) {
        let mut lines = Vec::new();
        let mut messages = Vec::new();
        for message in prompt {
            let text = show::content(&message.content);
            lines.push(format!("{}: {text}", show::role(message.role)));
            // Providers refuse a message with nothing in it.
            if !text.trim().is_empty() {
                messages.push(chat_message(message.role, text));
            }
        }
        let heading = format!("picked /{name}, and the server wrote:");
        self.add::<User>(heading, lines.join("\n"), messages);
    }

    /// A model's API has no role for the application, so a resource goes in the user's.
    pub(crate) fn add_resource(&mut self, uri: &str, text: String) {
        let message = ChatMessage::user(format!("[{uri}]\n{text}"));
        self.add::<Application>(format!("attached {uri}:"), text, vec![message]);
    }

    /// A call that was typed in the model's seat. A real model later reads it as its own.
    pub(crate) fn add_typed_call(&mut self, name: &str, arguments: Value, result: String) {
        let heading = call_heading(name, &arguments);
        let call = ToolCall {
            call_id: format!("typed{:04}", self.items.len()),
            fn_name: self.tools.alias_of(name),
            fn_arguments: arguments,
            thought_signatures: None,
        };
        let response = ToolResponse::from_tool_call(&call, &result);
        self.add::<Model>(heading, result, vec![vec![call].into(), response.into()]);
    }

    /// Adds a real model's reply and prints its text. Returns its calls, which need outcomes.
    pub(crate) fn add_reply(&mut self, mut reply: MessageContent) -> Vec<ToolCall> {
        let text = reply.joined_texts().unwrap_or_default();
        self.open_calls = reply.clone().into_tool_calls();
        // A name that the model made up could have every later request refused.
        for part in &mut reply {
            if let ContentPart::ToolCall(call) = part {
                call.fn_name = tools::accepted_name(&call.fn_name);
            }
        }
        let is_call_in_text = self.open_calls.is_empty() && looks_like_a_call(&text);
        self.add::<Model>("said:".to_owned(), text, vec![ChatMessage::assistant(reply)]);
        self.print_last();
        if is_call_in_text {
            let cause = "This model, or its chat template, may have no tool calling.";
            show::styled(DIM, &format!("That is a call written as text, so none is made. {cause}"));
        }
        self.open_calls.clone()
    }

    /// Outcomes come in the order of the calls.
    pub(crate) fn add_outcome(&mut self, call: &ToolCall, outcome: &Outcome) {
        if !self.open_calls.is_empty() {
            self.open_calls.remove(0);
        }
        if matches!(outcome, Outcome::Succeeded(_)) {
            self.used_tools.push(call.fn_name.clone());
        }
        let response = ToolResponse::from_tool_call(call, outcome.text());
        let heading = call_heading(&call.fn_name, &call.fn_arguments);
        self.add::<Model>(heading, outcome.text(), vec![response.into()]);
    }

    /// Gives an outcome to each call that a stopped turn never came to.
    pub(crate) fn close_open_calls(&mut self) {
        let outcome = Outcome::NotRun("the turn was stopped".to_owned());
        for call in self.open_calls.clone() {
            self.add_outcome(&call, &outcome);
        }
    }

    pub(crate) fn print_last(&self) {
        if let Some(item) = self.items.last() {
            item.print();
        }
    }

    /// Prints it all, with the tools under `tool_names`.
    pub(crate) fn print(&self, tool_names: &[&str]) {
        if let Some(instructions) = &self.instructions {
            show::decided::<Application>("passed on the server's instructions:");
            show::indented(instructions);
        }
        if !tool_names.is_empty() {
            show::decided::<Application>("offered the tools, with their descriptions and schemas:");
            show::indented(&tool_names.join(", "));
        }
        for item in &self.items {
            item.print();
        }
    }

    fn add<D: Painted>(&mut self, heading: String, text: String, messages: Vec<ChatMessage>) {
        self.items.push(Item { announce: show::decided::<D>, heading, text, messages });
    }

    fn messages(&self) -> impl Iterator<Item = &ChatMessage> {
        self.items.iter().flat_map(|item| &item.messages)
    }
}

impl Item {
    fn print(&self) {
        // A reply that is only calls is shown by their items, which follow.
        if let [reply] = &self.messages[..]
            && reply.content.contains_tool_call()
            && self.text.is_empty()
        {
            return;
        }
        (self.announce)(&self.heading);
        show::indented(&self.text);
    }
}

/// A message of MCP's, for the model.
pub(crate) fn chat_message(role: Role, text: String) -> ChatMessage {
    if role == Role::User { ChatMessage::user(text) } else { ChatMessage::assistant(text) }
}

fn call_heading(name: &str, arguments: &Value) -> String {
    format!("called {name} {arguments}, and got:")
}

fn looks_like_a_call(text: &str) -> bool {
    let has_arguments = text.contains("\"arguments\"") || text.contains("\"parameters\"");
    text.contains("<tool_call>") || (text.contains("\"name\"") && has_arguments)
}
