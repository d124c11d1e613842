#![doc = include_str!("../README.md")]

mod builder;
#[cfg(feature = "config")]
mod config;
mod connection;
mod era;
mod error;
mod extension;
mod group;
mod host;
mod incoming;
mod notices;
#[cfg(feature = "oauth")]
pub mod oauth;
mod options;
mod questions;
mod request;
mod seat;
mod servers;
mod session;
mod target;
mod timer;
mod tool_filter;
mod transport;
#[cfg(feature = "validation")]
mod validation;
mod watch;
#[cfg(feature = "http")]
mod web;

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
pub use servers::{Servers, Status};
pub use tool_filter::ToolFilter;
pub use watch::Watch;
