//! What an author writes: a tool.
//!
//! The **model** decides to call it, on the strength of its description and its schema. So both are written
//! for a model to read, and so is every error.

use async_trait::async_trait;
use mcp_protocol::tools::ToolInfo;
use mcp_runtime::{Context, Error, Identity, schema::JsonSchema};
use serde::de::DeserializeOwned;

use crate::ToolOutput;

/// Something that the model may decide to do.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tool",
    note = "a resource goes into `Resources`, and a prompt into `Prompts`",
    note = "to make a tool, use `mcp_tools::from_fn` or implement `Tool`"
)]
#[async_trait]
pub trait Tool: Send + Sync + 'static {
    /// Its arguments: a struct. The types and doc comments of the fields become the input schema.
    type Args: DeserializeOwned + JsonSchema + Send;
    /// What it returns. [`Structured`](crate::Structured) also gives it an output schema.
    type Output: ToolOutput;

    /// How it is listed. A schema that is set here is published as written, in place of the derived one.
    fn info(&self) -> ToolInfo;

    /// Runs it. An error goes to the model as a result with `isError`, so say in it how to succeed.
    async fn call(&self, args: Self::Args, cx: Context) -> Result<Self::Output, Error>;

    /// The values to publish as the `enum` of `argument`, or of its items, where they are known only at run time.
    /// [`call`](Self::call) still gets whatever the model sends.
    fn choices(&self, argument: &str) -> Option<Vec<String>> {
        let _ = argument;
        None
    }

    /// Whether it exists for `identity`. If not, it is neither listed nor found.
    fn allows(&self, identity: &Identity) -> bool {
        let _ = identity;
        true
    }
}
