#![doc = include_str!("../README.md")]

mod builder;
mod connection;
mod era;
mod error;
mod extension;
mod host;
mod incoming;
mod notices;
mod options;
mod questions;
mod request;
mod seat;
mod session;
mod tool_filter;
mod transport;
mod watch;

pub use async_trait::async_trait;
pub use builder::HostBuilder;
pub use error::Error;
pub use extension::{Extension, Link};
pub use host::Host;
pub use mcp_protocol as protocol;
pub use mcp_protocol::{Application, Model, Revision, User, lifecycle::Implementation};
pub use notices::{Notice, Notices};
pub use options::Direction;
pub use questions::{Answers, Asked};
pub use seat::{MayDecide, Seat, Seats};
pub use tool_filter::ToolFilter;
pub use watch::Watch;
