//! `cargo xtask explore`: a terminal in which you take each seat by hand.
//!
//! Two packages build it. `explore-stdio` lacks the feature `network`, and so TLS and a client for
//! models, which take minutes to compile. It hands over to `explore` when a flag needs those.

mod arguments;
mod compile;
mod completion;
mod connected;
mod connection;
mod conversation;
mod demo;
mod field;
mod inventory;
mod keyboard;
mod methods;
#[cfg_attr(not(feature = "network"), path = "no_model.rs")]
mod model;
mod piece;
mod questions;
mod remote;
mod send;
mod session;
mod show;
mod target;

use std::{env, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use xtask::{cargo, model_flags::ModelFlags};

use crate::{
    connection::Connection, keyboard::Keyboard, model::RealModel, session::Session, target::Target,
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
    #[arg(long, hide = true, requires = "model")]
    #[arg(conflicts_with_all = ["url", "config", "command", "list"])]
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
    let needs_network = options.target.remote.is_named() || options.model.model.is_some();
    if needs_network && !cfg!(feature = "network") {
        match cargo::hand_over(&["--package=explore"], env::args_os().skip(1))? {}
    }
    let runtime = tokio::runtime::Runtime::new()?;
    // Dropping a request cancels it, and dropping a host ends its child; both need a runtime.
    let _entered = runtime.enter();
    let model = RealModel::from_flags(runtime.handle(), &options.model)?;
    let keyboard = if options.demo { Keyboard::for_demo()? } else { Keyboard::new()? };
    let connection = Connection::open(runtime.handle(), options.target, keyboard, model)?;
    let mut session = Session::new(connection);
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
