//! The extension through its public API, on a paused clock.
#![allow(clippy::unwrap_used, clippy::panic)]

mod fixture;
mod handing_out;
mod host;
mod limits;
mod running;
mod stores;
