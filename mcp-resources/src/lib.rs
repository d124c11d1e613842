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

pub use ext::ResourceExt;
#[cfg(feature = "folder")]
pub use folder::file_contents;
pub use from_fn::{from_fn, from_fn_with_state};
pub use handler::Resource;
pub use input::uri::encode_variable;
pub use mcp_protocol::{
    CacheHint,
    completion::CompleteParams,
    resources::{ResourceContents, ResourceInfo},
};
#[cfg(feature = "auth")]
pub use mcp_runtime::auth;
#[cfg(feature = "folder")]
pub use mcp_runtime::files::Tree;
#[cfg(feature = "http")]
pub use mcp_runtime::http;
#[cfg(feature = "testing")]
pub use mcp_runtime::testing;
pub use mcp_runtime::{
    BuildError, Caller, Cancellation, Context, Error, ErrorKind, Identity, Implementation, Logging,
    OrFail, Reporter, Server, ServerBuilder, ask, async_trait, log_to_stderr, protocol,
    schema::NoArguments,
};
pub use output::ResourceOutput;
pub use registry::Resources;
