//! `cargo xtask learn`: the course in `course/`, graded by a real host.
//!
//! `folder` holds the learner's copy of the exercises, `compiler` builds one, `grader` runs it, and
//! `tracks` says what each must do.

mod compiler;
mod course;
mod files;
mod folder;
mod grader;
mod outline;
mod progress;
mod report;
mod tracks;
mod watch;

use std::{io::stdin, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::{course::Course, grader::stage};

/// Learn MCP by mending small servers and hosts. Each time you save, a real host grades your work.
#[derive(Parser)]
#[command(bin_name = "cargo xtask learn")]
struct Arguments {
    /// Take only this track, or begin at this exercise [default: go on where you left off]
    name: Option<String>,
    /// Keep your work here [default: course/work]
    #[arg(long, global = true, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Draw the grader's inputs from this number, to see a verdict again
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u32>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Show the tracks, their exercises, and which you have passed
    #[command(long_flag = "list")]
    List,
    /// Grade once, up to the first failure. The exit code is 0 if there is none
    Check {
        /// An exercise or a track [default: the whole course]
        name: Option<String>,
    },
    /// Show a hint
    Hint {
        /// An exercise [default: the current one]
        name: Option<String>,
    },
    /// Show our answer. Yours stays as it is
    Solution {
        /// An exercise [default: the current one]
        name: Option<String>,
    },
    /// Start an exercise over
    Reset {
        /// An exercise [default: the current one]
        name: Option<String>,
        /// Do not ask before your changes are lost
        #[arg(long)]
        yes: bool,
    },
    /// Be the server that a learner's host connects to
    #[command(hide = true)]
    Stage { script: String },
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

/// Returns false if an exercise failed, or the learner said no.
fn run(arguments: Arguments) -> Result<bool> {
    let open = || Course::open(arguments.folder.as_deref(), arguments.seed);
    match arguments.command {
        None => watch::run(&open()?, arguments.name.as_deref())?,
        Some(Command::List) => open()?.list(),
        Some(Command::Check { name }) => return open()?.check(name.as_deref()),
        Some(Command::Hint { name }) => report::hint(open()?.named_or_current(name.as_deref())?),
        Some(Command::Solution { name }) => {
            let course = open()?;
            course.show_solution(course.named_or_current(name.as_deref())?)?;
        }
        Some(Command::Reset { name, yes }) => {
            let course = open()?;
            let exercise = course.named_or_current(name.as_deref())?;
            let agrees = |question: &str| yes || report::confirm(question, read_line);
            return course.reset(exercise, agrees);
        }
        Some(Command::Stage { script }) => stage::serve(&script)?,
    }
    Ok(true)
}

fn read_line() -> Option<String> {
    stdin().lines().next()?.ok()
}
