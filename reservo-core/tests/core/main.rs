//! The domain through its public API, on a fixed clock.
#![allow(clippy::unwrap_used, clippy::panic)]

mod access;
mod booking;
mod cancelling;
mod changing;
mod copying;
mod finding;
mod formats;
mod listing;
mod members;
mod model;
mod news;
mod pricing;
mod reports;
mod series;
mod storage;
mod upgrade;
mod urls;
mod venue_file;
mod world;
