//! The project's own commands. `cargo xtask --help` lists them.

mod cargo;
mod checks;
mod demo;
mod screen;
mod site;
mod study;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use mcp_protocol::Revision;

/// Learn MCP by watching it, and check the project against outside referees.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Watch the user, the application and the model make one booking on a real server
    Demo {
        /// Show the JSON-RPC too
        #[arg(long)]
        wire: bool,
        /// Speak this revision of the protocol, from 2024-11-05 to 2026-07-28 [default: the newest]
        #[arg(long, value_name = "R")]
        revision: Option<Revision>,
    },
    /// Walk through one primitive, on a server that has no other
    Study {
        /// Which one
        primitive: study::Primitive,
    },
    /// Check Reservo's messages, and our wire types, against the official schemas
    Schema {
        /// The folder with <revision>.json and examples-2026-07-28/ [default: ../shared/mcp-schema]
        folder: Option<PathBuf>,
    },
    /// Drive Reservo with the official Python, TypeScript and Rust clients (needs Python 3.10 and Node 22)
    Interop,
    /// Run the official conformance suite (needs Node 22)
    Conformance,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    match run(Task::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(task: Task) -> Result<()> {
    match task {
        Task::Demo { wire, revision } => demo::run(wire, revision).await,
        Task::Study { primitive } => study::run(primitive).await,
        Task::Schema { folder } => checks::schema::run(folder),
        Task::Interop => checks::interop::run(),
        Task::Conformance => checks::conformance::run(),
    }
}
