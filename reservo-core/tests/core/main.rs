//! The domain through its public API, on a fixed clock.
#![allow(clippy::unwrap_used, clippy::panic)]

mod booking;
mod cancelling;
mod listing;
mod pricing;
mod storage;
mod world;
