//! `cargo xtask explore`: a terminal in which you take each seat by hand.
//!
//! It is a package of its own because it needs TLS, which `cargo xtask demo` should not have to
//! compile.

mod arguments;
mod compile;
mod completion;
mod conversation;
mod field;
mod inventory;
mod keyboard;
mod methods;
mod piece;
mod questions;
mod send;
mod session;
mod show;
mod target;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::{keyboard::Keyboard, session::Session, target::Target};

/// Take each seat by hand, against Reservo or any MCP server.
///
/// Commands may also be piped in, one a line; the exit code is then 1 if any of them fails.
#[derive(Parser)]
#[command(bin_name = "cargo xtask explore")]
struct Options {
    #[command(flatten)]
    target: Target,
    /// Print what the server offers, and exit
    #[arg(long)]
    list: bool,
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {}", show::clean(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

/// Whether all went well.
fn run(options: Options) -> Result<bool> {
    let runtime = tokio::runtime::Runtime::new()?;
    // Dropping a request cancels it, and dropping a host ends its child; both need a runtime.
    let _entered = runtime.enter();
    let connector = options.target.into_connector()?;
    let mut session = Session::open(runtime.handle(), connector, Keyboard::new()?)?;
    let went_well =
        if options.list { session.execute("list").map(|()| true) } else { session.run() };
    session.close();
    went_well
}
