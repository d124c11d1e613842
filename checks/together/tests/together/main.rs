//! `mcp-host` against servers on our own crates, over every transport and in both eras.
#![allow(clippy::unwrap_used, clippy::panic)]

mod asking;
mod config;
mod detours;
mod duties;
mod http;
mod many;
mod notifications;
mod own_calls;
mod seats;
mod setup;
mod sign_in;
