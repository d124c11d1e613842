#![doc = include_str!("../README.md")]

pub mod ask;
#[cfg(feature = "auth")]
pub mod auth;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "http")]
pub mod http;
pub mod log;
pub mod middleware;
pub mod schema;
#[cfg(feature = "testing")]
pub mod testing;

mod caller;
mod changes;
mod context;
mod dispatch;
mod error;
mod limits;
mod pace;
mod reporter;
mod seam;
mod server;
mod task;
mod transport;

pub use async_trait::async_trait;
pub use caller::{Caller, Identity};
pub use changes::Topic;
pub use context::Context;
pub use error::{Error, ErrorKind, Quoted};
pub use limits::Limits;
pub use log::log_to_stderr;
pub use mcp_protocol as protocol;
pub use mcp_protocol::lifecycle::Implementation;
pub use reporter::{Logging, Reporter};
pub use seam::{BuildError, Catalog, Listed, Mirrored, Mount, Primitive, Reply, Route, Work};
pub use server::{Server, ServerBuilder};
