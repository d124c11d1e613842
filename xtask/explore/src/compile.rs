//! Compiling a server that `cargo run` is to start.
//!
//! On a slow machine that takes minutes, and a host would give up on a server that is silent for so long.

use std::{ffi::OsString, fs::File, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// Cargo's exit code for an argument that it does not take.
const USAGE_ERROR: i32 = 1;

/// If the command is a `cargo run`, builds what it will run, with no time limit and with cargo's progress shown.
///
/// Keep what this returns until the server has answered. It holds off the project's other builds, for which
/// `cargo run` would have to wait.
pub(crate) fn ahead_of(program: &OsString, arguments: &[OsString]) -> Result<Option<File>> {
    let is_cargo = Path::new(program).file_stem().is_some_and(|name| name == "cargo");
    let Some((subcommand, options)) = arguments.split_first() else { return Ok(None) };
    if !is_cargo || subcommand != "run" {
        return Ok(None);
    }
    let for_cargo = options.iter().take_while(|option| *option != "--");
    let not_quiet = for_cargo.filter(|option| *option != "-q" && *option != "--quiet");

    let lock = xtask::cargo::lock_builds()?;
    let mut build = Command::new(program);
    build.arg("build").args(not_quiet);
    let status = build.status().context("cannot run cargo")?;
    // `cargo run` also takes the server's own arguments with no `--` before them.
    let may_still_run = status.success() || status.code() == Some(USAGE_ERROR);
    ensure!(may_still_run, "the server was not built; cargo has said why");
    Ok(Some(lock))
}
