//! `cargo xtask semver REV`: every library that `REV` had still offers all that it did.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use xtask::{cargo, screen::line};

pub(crate) fn run(revision: &str) -> Result<()> {
    let libraries = libraries_at(revision)?;
    ensure!(!libraries.is_empty(), "`{revision}` has no libraries");
    cargo::output(cargo::command().args(["semver-checks", "--version"]))
        .context("this needs `cargo install --locked cargo-semver-checks`")?;

    let mut broken = Vec::new();
    for name in libraries {
        match check(&name, revision) {
            Ok(()) => line(format!("ok  {name}")),
            Err(_) => broken.push(name),
        }
    }
    ensure!(broken.is_empty(), "these do not pass against {revision}: {}", broken.join(", "));
    Ok(())
}

/// The names come from `revision`, so a library that has been removed since fails the check.
fn libraries_at(revision: &str) -> Result<Vec<String>> {
    let mut git = Command::new("git");
    git.current_dir(cargo::root());
    git.args(["ls-tree", "-r", "--name-only", "--end-of-options", revision]);
    let files =
        cargo::output(&mut git).with_context(|| format!("`{revision}` is no commit or tag"))?;
    Ok(files
        .lines()
        .filter_map(|file| file.trim_start_matches("extensions/").strip_suffix("/src/lib.rs"))
        .filter(|name| name.starts_with("mcp-") || name.starts_with("reservo-"))
        .map(str::to_owned)
        .collect())
}

fn check(library: &str, revision: &str) -> Result<()> {
    let mut check = cargo::command();
    // Without a shared folder, the tool compiles the dependencies again for each library and
    // commit.
    check.env("CARGO_BUILD_BUILD_DIR", cargo::root().join("target/semver-checks/build"));
    check.args(["semver-checks", "--all-features", "--package", library]);
    // Whatever the version numbers say, nothing may break.
    check.args(["--release-type=minor", "--baseline-rev", revision]);
    cargo::run(&mut check)
}
