//! `mcp-host` against servers on our own crates, over every transport and in both eras.
#![allow(clippy::unwrap_used, clippy::panic)]

mod asking;
mod http;
mod notifications;
mod seats;
mod setup;
