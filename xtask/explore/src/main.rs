//! `cargo xtask explore`: a terminal in which you take each seat by hand.
//!
//! It is a package of its own because it needs TLS and a client for models, which the scripted
//! `cargo xtask demo` should not have to compile. `demo --model` is handed over to it.

mod arguments;
mod compile;
mod completion;
mod connection;
mod conversation;
mod demo;
mod field;
mod inventory;
mod keyboard;
mod methods;
mod model;
mod piece;
mod questions;
mod send;
mod session;
mod show;
mod target;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use xtask::model_flags::ModelFlags;

use crate::{
    connection::Connection, keyboard::Keyboard, model::client::LanguageModel, session::Session,
    target::Target,
};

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
    #[command(flatten)]
    model: ModelFlags,
    /// Play `cargo xtask demo --model`. It may say yes for the user, so it takes no other server
    #[arg(long, hide = true, requires = "model", conflicts_with_all = ["url", "command", "list"])]
    demo: bool,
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
    let model = LanguageModel::from_flags(runtime.handle(), &options.model)?;
    let connector = options.target.into_connector()?;
    let keyboard = if options.demo { Keyboard::for_demo()? } else { Keyboard::new()? };
    let mut session = Session::new(Connection::open(runtime.handle(), connector, keyboard, model)?);
    let went_well = if options.demo {
        demo::run(&mut session).map(|()| true)
    } else if options.list {
        session.execute("list").map(|()| true)
    } else {
        session.run()
    };
    session.close();
    went_well
}
