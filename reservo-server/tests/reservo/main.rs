//! The `reservo` binary, as hosts and people run it.
#![allow(clippy::unwrap_used, clippy::panic)]

mod booking;
mod core;
mod failures;
mod http;
mod operator;
mod privacy;
mod process;
mod promises;
mod sign_in;
mod site;
mod venue;
mod wire;
