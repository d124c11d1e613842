#![doc = include_str!("../README.md")]

mod entry;
#[cfg(feature = "folder")]
mod folder;
mod from_fn;
mod handler;
mod input;
mod methods;
mod output;
mod registry;

pub use from_fn::from_fn;
pub use handler::Prompt;
pub use mcp_protocol::{
    Content,
    completion::CompleteParams,
    prompts::{GetPromptResult, PromptArgument, PromptInfo, PromptMessage},
    resources::ResourceContents,
};
pub use mcp_runtime::{
    Context, Error, ErrorKind, Identity, Implementation, Server, ask, async_trait,
    schema::NoArguments,
};
pub use output::PromptOutput;
pub use registry::Prompts;
