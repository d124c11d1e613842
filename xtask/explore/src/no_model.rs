//! Takes the place of `model.rs` in the build that has no network, and so never has a model.

use anyhow::Result;
use mcp_host::{Asked, Model};
use mcp_protocol::tools::ToolInfo;
use tokio::runtime::Handle;
use xtask::model_flags::ModelFlags;

use crate::{connection::Connection, conversation::Conversation, keyboard::Keyboard};

pub(crate) enum RealModel {}

impl RealModel {
    pub(crate) fn from_flags(_: &Handle, _: &ModelFlags) -> Result<Option<Self>> {
        Ok(None)
    }

    pub(crate) fn describe(&self) -> String {
        match *self {}
    }

    pub(crate) fn take_turn(&self, _: &mut Connection, _: &mut Conversation) -> Result<()> {
        match *self {}
    }

    pub(crate) fn sample(&self, _: &mut Keyboard, _: Asked<Model>) -> Result<()> {
        match *self {}
    }

    pub(crate) fn names_of(&self, _: &[ToolInfo]) -> Vec<String> {
        match *self {}
    }

    pub(crate) fn has_used(&self, _: &str) -> bool {
        match *self {}
    }

    pub(crate) fn forget_the_conversation(&self) {
        match *self {}
    }
}
