#![doc = include_str!("../README.md")]

// Imports run one way: each group uses only those below it.

// Transports.
#[cfg(feature = "auth")]
pub mod auth;
#[cfg(feature = "http")]
pub mod http;
#[cfg(feature = "testing")]
pub mod testing;
mod transport;

// What a transport is given to work with.
mod connection;
mod server;

// From a request to its response.
mod changes;
mod dispatch;
mod questions;

// The seam: what primitives and handlers are written against.
pub mod ask;
pub mod middleware;
mod seam;

// These two stand beside the rest, and need only the basics.
#[cfg(feature = "files")]
pub mod files;
pub mod schema;

// The basics.
mod caller;
mod error;
mod limits;
pub mod log;
#[cfg(feature = "http")]
mod loopback;
mod panic;
mod rate_limit;

pub use async_trait::async_trait;
pub use caller::{Caller, Identity};
pub use error::{BuildError, Error, ErrorKind, OrFail, Quoted};
pub use limits::Limits;
pub use log::log_to_stderr;
pub use mcp_protocol as protocol;
pub use mcp_protocol::lifecycle::Implementation;
pub use seam::{
    Cancellation, Catalog, Context, Listed, Lists, Logging, Mirrored, Mount, PayloadTopic,
    Primitive, Reply, Reporter, Route, Topic, Work,
};
pub use server::{Server, ServerBuilder};
