//! `cargo xtask semver REV`: every library that `REV` had still offers all that it did.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::{cargo, screen::line};

pub(crate) fn run(revision: &str) -> Result<()> {
    let mut list = Command::new("git");
    list.current_dir(cargo::root()).args([
        "ls-tree",
        "-r",
        "--name-only",
        "--end-of-options",
        revision,
    ]);
    let files =
        cargo::output(&mut list).with_context(|| format!("`{revision}` is no commit or tag"))?;
    // The names are those of then, so a library that has gone since is an error too.
    let libraries: Vec<&str> = files
        .lines()
        .filter_map(|file| file.trim_start_matches("extensions/").strip_suffix("/src/lib.rs"))
        .filter(|name| name.starts_with("mcp-") || name.starts_with("reservo-"))
        .collect();
    ensure!(!libraries.is_empty(), "`{revision}` has no libraries");
    cargo::output(cargo::command().args(["semver-checks", "--version"]))
        .context("this needs `cargo install --locked cargo-semver-checks`")?;

    let mut broken = Vec::new();
    for name in libraries {
        let mut check = cargo::command();
        // The tool has a folder for each library and commit, and would compile the dependencies in every one.
        check.env("CARGO_BUILD_BUILD_DIR", cargo::root().join("target/semver-checks/build"));
        // Whatever the version numbers say, nothing may break.
        check.args([
            "semver-checks",
            "--all-features",
            "--release-type=minor",
            "--baseline-rev",
            revision,
        ]);
        match cargo::run(check.args(["--package", name])) {
            Ok(()) => line(format!("ok  {name}")),
            Err(_) => broken.push(name),
        }
    }
    ensure!(broken.is_empty(), "these do not pass against {revision}: {}", broken.join(", "));
    Ok(())
}
