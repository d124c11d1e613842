//! The model's context: all that it is sent, and who put each item there.

use mcp_host::{Application, Model, User};
use mcp_protocol::{Role, prompts::PromptMessage, tools::CallToolResult};
use serde_json::Value;
use xtask::screen::Painted;

use crate::show;

pub(crate) struct Conversation {
    pub(crate) instructions: Option<String>,
    pub(crate) items: Vec<Item>,
}

pub(crate) struct Item {
    /// Prints `heading` after the name of whoever decided, in their colour.
    announce: fn(&str),
    heading: String,
    text: String,
    pub(crate) content: Content,
}

/// An item as a real model is to get it.
pub(crate) enum Content {
    Messages(Vec<(Role, String)>),
    /// A call that was typed in the model's seat. A real model later reads it as its own.
    TypedCall {
        tool: String,
        arguments: Value,
        result: Box<CallToolResult>,
    },
    /// Its own reply or call, which it has already.
    Own,
}

impl Conversation {
    /// Before anyone speaks, the application has shown the model the server's instructions.
    pub(crate) fn new(instructions: Option<String>) -> Self {
        Self { instructions, items: Vec::new() }
    }

    pub(crate) fn add_typed(&mut self, text: &str) {
        let content = Content::Messages(vec![(Role::User, text.to_owned())]);
        self.add::<User>("typed:".to_owned(), text.to_owned(), content);
    }

    pub(crate) fn add_prompt(&mut self, name: &str, prompt: &[PromptMessage]) {
        let mut lines = Vec::new();
        let mut messages = Vec::new();
        for message in prompt {
            let text = show::content(&message.content);
            lines.push(format!("{}: {text}", show::role(message.role)));
            messages.push((message.role, text));
        }
        let heading = format!("picked /{name}, and the server wrote:");
        self.add::<User>(heading, lines.join("\n"), Content::Messages(messages));
    }

    /// A model's API has no role for the application, so a resource goes in the user's.
    pub(crate) fn add_resource(&mut self, uri: &str, text: String) {
        let content = Content::Messages(vec![(Role::User, format!("[{uri}]\n{text}"))]);
        self.add::<Application>(format!("attached {uri}:"), text, content);
    }

    pub(crate) fn add_typed_call(&mut self, tool: &str, arguments: Value, result: &CallToolResult) {
        let heading = call_heading(tool, &arguments);
        let text = show::tool_result(result);
        let result = Box::new(result.clone());
        self.add::<Model>(
            heading,
            text,
            Content::TypedCall { tool: tool.into(), arguments, result },
        );
    }

    pub(crate) fn add_own_reply(&mut self, text: String) {
        self.add::<Model>("said:".to_owned(), text, Content::Own);
    }

    pub(crate) fn add_own_call(&mut self, tool: &str, arguments: &Value, outcome: String) {
        self.add::<Model>(call_heading(tool, arguments), outcome, Content::Own);
    }

    pub(crate) fn print_last(&self) {
        if let Some(item) = self.items.last() {
            item.print();
        }
    }

    /// Prints it all, with the tools under `tool_names`.
    pub(crate) fn print(&self, tool_names: &[String]) {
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

    fn add<D: Painted>(&mut self, heading: String, text: String, content: Content) {
        self.items.push(Item { announce: show::decided::<D>, heading, text, content });
    }
}

impl Item {
    fn print(&self) {
        (self.announce)(&self.heading);
        show::indented(&self.text);
    }
}

fn call_heading(tool: &str, arguments: &Value) -> String {
    format!("called {tool} {arguments}, and got:")
}
