//! The Apps extension, as a client and a server's author see it.
#![allow(clippy::unwrap_used)]

mod building;
mod fixture;
mod host;
mod serving;
mod views;
