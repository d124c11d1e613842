//! A real language model in the model's seat. Start with [`turn`], which is the whole loop.
//!
//! None of this is MCP, which ends at the host. How a host talks to its model is its own affair,
//! and here the crate `genai` does it.

mod chat;
mod client;
mod errors;
mod guard;
mod provider;
mod sampling;
mod tools;
mod turn;
mod urls;

use std::cell::RefCell;

use anyhow::Result;
use mcp_host::{Asked, Model};
use mcp_protocol::tools::ToolInfo;
use tokio::runtime::Handle;
use xtask::model_flags::ModelFlags;

use self::{chat::Chat, client::LanguageModel, tools::Toolset};
use crate::{connection::Connection, conversation::Conversation, keyboard::Keyboard};

pub(crate) struct RealModel {
    client: LanguageModel,
    /// It is borrowed for a whole turn. A server's request for sampling meanwhile does not touch it.
    chat: RefCell<Chat>,
}

impl RealModel {
    pub(crate) fn from_flags(runtime: &Handle, flags: &ModelFlags) -> Result<Option<Self>> {
        let client = LanguageModel::from_flags(runtime, flags)?;
        Ok(client.map(|client| Self { client, chat: RefCell::default() }))
    }

    pub(crate) fn describe(&self) -> String {
        self.client.describe()
    }

    pub(crate) fn take_turn(
        &self,
        connection: &mut Connection,
        conversation: &mut Conversation,
    ) -> Result<()> {
        turn::take(&self.client, &mut self.chat.borrow_mut(), connection, conversation)
    }

    pub(crate) fn sample(&self, keyboard: &mut Keyboard, asked: Asked<Model>) -> Result<()> {
        sampling::answer(&self.client, keyboard, asked)
    }

    /// The names under which it is offered `tools`.
    pub(crate) fn names_of(&self, tools: &[ToolInfo]) -> Vec<String> {
        Toolset::new(tools).aliases().into_iter().map(str::to_owned).collect()
    }

    /// Whether it has called `tool` with success.
    pub(crate) fn has_used(&self, tool: &str) -> bool {
        self.chat.borrow().used_tools.iter().any(|used| used == tool)
    }

    pub(crate) fn forget_the_conversation(&self) {
        self.chat.take();
    }
}
