//! The `reservo` command.

mod serve;

use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use etcetera::BaseStrategy;
use reservo_core::Store;

/// Book meeting rooms from your AI assistant.
///
/// With no command, it serves MCP on stdin and stdout, for a host to start.
#[derive(Parser)]
#[command(name = "reservo", version)]
struct Cli {
    #[command(flatten)]
    common: Common,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct Common {
    /// The database [default: reservo/reservo.db in your data folder]
    #[arg(long, global = true, env = "RESERVO_DB", value_name = "PATH")]
    db: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve MCP, on stdin and stdout or over HTTP
    Serve(serve::Options),
}

pub(crate) fn run() -> ExitCode {
    let Cli { common, command } = Cli::parse();
    let outcome = match command.unwrap_or(Command::Serve(serve::Options::default())) {
        Command::Serve(options) => serve::run(&common, &options),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("reservo: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

impl Common {
    fn store(&self) -> Result<Store> {
        let path = self.db.clone().map_or_else(default_database, Ok)?;
        ensure!(
            !path.to_string_lossy().contains("://"),
            "--db takes the path of a SQLite file, not a URL"
        );
        Ok(Store::sqlite(path))
    }
}

/// Never the working directory: hosts start servers wherever they like.
fn default_database() -> Result<PathBuf> {
    let folders = etcetera::base_strategy::choose_native_strategy();
    Ok(folders
        .context("cannot find your data folder; name a database with --db")?
        .data_dir()
        .join("reservo")
        .join("reservo.db"))
}
