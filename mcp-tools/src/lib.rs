#![doc = include_str!("../README.md")]

mod entry;
mod ext;
mod from_fn;
mod handler;
mod input;
mod merge;
mod methods;
mod output;
mod registry;

pub use ext::ToolExt;
pub use from_fn::{from_fn, from_fn_with_state};
pub use handler::Tool;
pub use mcp_protocol::{
    CacheHint, Content, JsonObject,
    tools::{CallToolResult, ToolInfo},
};
#[cfg(feature = "auth")]
pub use mcp_runtime::auth;
#[cfg(feature = "http")]
pub use mcp_runtime::http;
#[cfg(feature = "testing")]
pub use mcp_runtime::testing;
pub use mcp_runtime::{
    BuildError, Caller, Cancellation, Context, Error, ErrorKind, Identity, Implementation, Logging,
    OrFail, Reporter, Server, ServerBuilder, ask, async_trait, log_to_stderr, protocol,
    schema::NoArguments,
};
pub use output::{OrReply, Structured, ToolOutput};
pub use registry::Tools;
