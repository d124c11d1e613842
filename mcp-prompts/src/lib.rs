#![doc = include_str!("../README.md")]

mod entry;
mod ext;
#[cfg(feature = "folder")]
mod folder;
mod from_fn;
mod handler;
mod input;
mod merge;
mod methods;
mod output;
mod registry;

pub use ext::PromptExt;
pub use from_fn::{from_fn, from_fn_with_state};
pub use handler::Prompt;
pub use mcp_protocol::{
    CacheHint, Content,
    completion::CompleteParams,
    prompts::{GetPromptResult, PromptArgument, PromptInfo, PromptMessage},
    resources::ResourceContents,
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
pub use output::PromptOutput;
pub use registry::Prompts;
