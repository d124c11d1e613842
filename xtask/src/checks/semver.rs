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
        .filter(|name| name.starts_with("mcp-") || *name == "reservo-core")
        .collect();
    ensure!(!libraries.is_empty(), "`{revision}` has no libraries");
    cargo::output(cargo::command().args(["semver-checks", "--version"]))
        .context("this needs `cargo install --locked cargo-semver-checks`")?;

    // One by one, since a list may name packages that are not there. Whatever the versions say, nothing may break.
    for name in libraries {
        let mut check = cargo::command();
        check.args([
            "semver-checks",
            "--all-features",
            "--release-type=minor",
            "--baseline-rev",
            revision,
        ]);
        cargo::run(check.args(["--package", name]))
            .with_context(|| format!("{name} against {revision}"))?;
        line(format!("ok  {name}"));
    }
    Ok(())
}
