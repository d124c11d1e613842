//! Reservo: an MCP server for booking meeting rooms.
//!
//! The folders say who decides. The model calls what is in `tools/`, the application attaches what is in
//! `resources/`, and the user picks what is in `prompts/`. Each file there is a thin adapter over
//! `reservo-core`, and `server.rs` puts them together.

mod app;
mod cli;
mod fillers;
mod identity;
mod live;
mod prompts;
mod resources;
mod server;
mod tools;
mod venue_file;
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
