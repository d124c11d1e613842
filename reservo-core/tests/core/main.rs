//! The domain through its public API, on a fixed clock.
#![allow(clippy::unwrap_used, clippy::panic)]

mod booking;
mod cancelling;
mod changing;
mod finding;
mod listing;
mod members;
mod model;
mod pricing;
mod reports;
mod series;
mod storage;
mod upgrade;
mod venue_file;
mod world;
