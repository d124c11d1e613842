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

#[cfg(feature = "folder")]
pub use folder::file_contents;
pub use from_fn::from_fn;
pub use handler::Resource;
pub use input::uri::encode_variable;
pub use mcp_protocol::{
    CacheHint,
    completion::CompleteParams,
    resources::{ResourceContents, ResourceInfo},
};
#[cfg(feature = "folder")]
pub use mcp_runtime::files::Tree;
pub use mcp_runtime::{
    Context, Error, ErrorKind, Identity, Implementation, Server, ask, async_trait,
    schema::NoArguments,
};
pub use output::ResourceOutput;
pub use registry::Resources;
