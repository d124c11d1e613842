//! What an author writes: a prompt.
//!
//! The **user** decides to use it, from a menu or as a slash command. So its description and its arguments
//! are written for a person to read. The user picks it, but the server writes its messages.

use async_trait::async_trait;
use mcp_protocol::{completion::CompleteParams, prompts::PromptInfo};
use mcp_runtime::{Context, Error, Identity, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::PromptOutput;

/// Messages that the user may decide to start with.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a prompt",
    note = "a tool goes into `Tools`, and a resource into `Resources`",
    note = "to make a prompt, use `mcp_prompts::from_fn` or implement `Prompt`"
)]
#[async_trait]
pub trait Prompt: Send + Sync + 'static {
    /// Its arguments: a struct of texts, numbers, booleans and enums. Their doc comments describe them.
    type Args: DeserializeOwned + JsonSchema + Send;
    /// What it returns.
    type Output: PromptOutput;

    /// How it is listed. Arguments that are set here are published in place of the derived ones.
    fn info(&self) -> PromptInfo;

    /// Builds its messages. An error goes to the host as a protocol error, for the user to read.
    async fn get(&self, args: Self::Args, cx: Context) -> Result<Self::Output, Error>;

    /// Suggests values for the argument that the user is typing, best first.
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        let _ = (typing, cx);
        Ok(Vec::new())
    }

    /// Whether it exists for `identity`. If not, it is neither listed nor found.
    fn allows(&self, identity: &Identity) -> bool {
        let _ = identity;
        true
    }
}
