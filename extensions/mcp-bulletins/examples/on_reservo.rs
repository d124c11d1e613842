//! Reservo with a fourth primitive. The program has every command of `reservo`:
//!
//! `cargo run --package mcp-bulletins --example on_reservo -- --help`

use mcp_bulletins::Bulletins;
use reservo_ops::{App, Composition};

fn compose(app: &App) -> Composition {
    let welcome = format!("Welcome to {}.", app.venue().name());
    reservo_server::compose(app).with(Bulletins::default().with(welcome))
}

fn main() -> std::process::ExitCode {
    reservo_ops::run(compose)
}
