//! The conversation in the form that the model's provider takes.

use genai::chat::{
    ChatMessage, ChatRequest, ChatRole, ContentPart, MessageContent, ToolCall, ToolResponse,
};
use mcp_protocol::{Role, tools::ToolInfo};
use xtask::screen::DIM;

use super::tools::{self, Outcome, Toolset};
use crate::{
    conversation::{Content, Conversation},
    show,
};

#[derive(Default)]
pub(super) struct Chat {
    pub(super) tools: Toolset,
    messages: Vec<ChatMessage>,
    /// How many of the conversation's items are among the messages.
    items_taken: usize,
    /// The calls of the model's last reply that have no result yet.
    open_calls: Vec<ToolCall>,
    /// The tools that the model has called with success.
    pub(super) used_tools: Vec<String>,
}

impl Chat {
    /// Takes in the tools as they are now, and what the other two seats have added.
    pub(super) fn catch_up(&mut self, conversation: &Conversation, tools: &[ToolInfo]) {
        self.tools = Toolset::new(tools);
        for item in conversation.items.iter().skip(self.items_taken) {
            self.take(&item.content);
        }
        self.items_taken = conversation.items.len();
    }

    fn take(&mut self, content: &Content) {
        match content {
            Content::Messages(messages) => {
                // Providers refuse a message with nothing in it.
                for (role, text) in messages.iter().filter(|(_, text)| !text.trim().is_empty()) {
                    self.messages.push(chat_message(*role, text.clone()));
                }
            }
            Content::TypedCall { tool, arguments, result } => {
                let call = ToolCall {
                    call_id: format!("typed{:04}", self.messages.len()),
                    fn_name: self.tools.alias_of(tool),
                    fn_arguments: arguments.clone(),
                    thought_signatures: None,
                };
                let response = ToolResponse::from_tool_call(&call, Outcome::of(result).text());
                self.messages.extend([vec![call].into(), response.into()]);
            }
            Content::Own => {}
        }
    }

    /// All that the model gets. The lists of resources and prompts are for the other two seats.
    pub(super) fn request(&self, conversation: &Conversation) -> ChatRequest {
        ChatRequest {
            system: conversation.instructions.clone(),
            tools: self.tools.definitions(),
            messages: self.messages.clone(),
            ..ChatRequest::default()
        }
    }

    /// Whether the last word is not the model's own.
    pub(super) fn awaits_reply(&self) -> bool {
        self.messages.last().is_some_and(|message| message.role != ChatRole::Assistant)
    }

    /// Adds the model's reply and prints its text. Returns its calls, which need outcomes.
    pub(super) fn add_reply(
        &mut self,
        conversation: &mut Conversation,
        mut reply: MessageContent,
    ) -> Vec<ToolCall> {
        let text = reply.joined_texts().unwrap_or_default();
        self.open_calls = reply.clone().into_tool_calls();
        // A name that the model made up could have every later request refused.
        for part in &mut reply {
            if let ContentPart::ToolCall(call) = part {
                call.fn_name = tools::accepted_name(&call.fn_name);
            }
        }
        self.messages.push(ChatMessage::assistant(reply));

        let has_calls = !self.open_calls.is_empty();
        let is_call_in_text = !has_calls && looks_like_a_call(&text);
        // A reply that is only calls is shown by their outcomes, which follow.
        if !has_calls || !text.is_empty() {
            conversation.add_own_reply(text);
            conversation.print_last();
        }
        if is_call_in_text {
            let cause = "This model, or its chat template, may have no tool calling.";
            show::styled(DIM, &format!("That is a call written as text, so none is made. {cause}"));
        }
        self.open_calls.clone()
    }

    /// Outcomes come in the order of the calls.
    pub(super) fn add_outcome(
        &mut self,
        conversation: &mut Conversation,
        call: &ToolCall,
        outcome: &Outcome,
    ) {
        if !self.open_calls.is_empty() {
            self.open_calls.remove(0);
        }
        if matches!(outcome, Outcome::Succeeded(_)) {
            self.used_tools.push(call.fn_name.clone());
        }
        self.messages.push(ToolResponse::from_tool_call(call, outcome.text()).into());
        conversation.add_own_call(&call.fn_name, &call.fn_arguments, outcome.text());
    }

    /// Gives an outcome to each call that a stopped turn never came to.
    pub(super) fn close_open_calls(&mut self, conversation: &mut Conversation) {
        let outcome = Outcome::NotRun("the turn was stopped".to_owned());
        for call in self.open_calls.clone() {
            self.add_outcome(conversation, &call, &outcome);
        }
    }
}

/// A message of MCP's, for the model.
pub(super) fn chat_message(role: Role, text: String) -> ChatMessage {
    if role == Role::User { ChatMessage::user(text) } else { ChatMessage::assistant(text) }
}

fn looks_like_a_call(text: &str) -> bool {
    let has_arguments = text.contains("\"arguments\"") || text.contains("\"parameters\"");
    text.contains("<tool_call>") || (text.contains("\"name\"") && has_arguments)
}
