//! What an author writes: a resource.
//!
//! The **application** decides to attach it, by its own logic: because a file is open, say, or a ticket is
//! on screen. So it has an address and no arguments, and reading it changes nothing.

use async_trait::async_trait;
use mcp_protocol::{CacheHint, completion::CompleteParams, resources::ResourceInfo};
use mcp_runtime::{Context, Error, Identity, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::ResourceOutput;

/// Something that the application may decide to show the model.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    note = "a tool goes into `Tools`, and a prompt into `Prompts`",
    note = "to make a resource, use `mcp_resources::from_fn` or implement `Resource`"
)]
#[async_trait]
pub trait Resource: Send + Sync + 'static {
    /// The variables of its URI template: a struct. For a fixed URI, [`NoArguments`](crate::NoArguments).
    type Args: DeserializeOwned + JsonSchema + Send;
    /// What it returns.
    type Output: ResourceOutput;

    /// How it is listed. If its URI has `{variables}`, it is a template, and stands for a whole family.
    fn info(&self) -> ResourceInfo;

    /// Reads it. An error goes to the host as a protocol error; use [`Error::not_found`] for a URI that
    /// fits the template and names nothing.
    async fn read(&self, args: Self::Args, cx: Context) -> Result<Self::Output, Error>;

    /// Suggests values for the variable that is being typed, best first.
    async fn complete(&self, typing: CompleteParams, cx: Context) -> Result<Vec<String>, Error> {
        let _ = (typing, cx);
        Ok(Vec::new())
    }

    /// How long, and for whom, a client may keep its contents.
    fn cache(&self) -> CacheHint {
        CacheHint::default()
    }

    /// Whether it exists for `identity`. If not, it is neither listed nor found.
    fn allows(&self, identity: &Identity) -> bool {
        let _ = identity;
        true
    }
}
