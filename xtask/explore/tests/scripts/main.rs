//! `explore` with a script for its input.
#![allow(clippy::unwrap_used)]

mod commands;
mod extensions;
mod generated;
mod harness;
mod model;
mod sign_in;
mod transcripts;
