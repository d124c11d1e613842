#![doc = include_str!("../README.md")]

mod entry;
mod from_fn;
mod handler;
mod input;
mod methods;
mod output;
mod registry;

pub use from_fn::from_fn;
pub use handler::Tool;
pub use mcp_protocol::{
    Content, JsonObject,
    tools::{CallToolResult, ToolInfo},
};
pub use mcp_runtime::{
    Context, Error, ErrorKind, Identity, Implementation, Server, ask, async_trait,
    schema::NoArguments,
};
pub use output::{OrReply, Structured, ToolOutput};
pub use registry::Tools;
