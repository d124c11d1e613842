//! `cargo xtask install-check`: each way of getting `reservo` gives one with which the official Inspector books a room.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask::{cargo, screen::line, site::Morning};

use super::toolchains;

pub(crate) fn run(debug: bool) -> Result<()> {
    let (root, scratch, debug) = (cargo::root(), tempfile::tempdir()?, debug.then_some("--debug"));
    let (scratch, tools) = (scratch.path(), root.join("checks/install"));
    toolchains::npm_install(&tools)?;
    let tool = |name: &str| {
        let mut command = Command::new(tools.join("node_modules/.bin").join(name));
        command.current_dir(scratch).env("HOME", scratch);
        command
    };

    // This takes the last commit, not the files as they are. It must not share our `target`: cargo would take
    // what was built there for a build of the commit.
    let mut install = cargo::command();
    install.env_remove("CARGO_TARGET_DIR").args([
        "install",
        "--quiet",
        "--locked",
        "reservo-server",
    ]);
    install.arg(format!("--git=file://{}", root.display())).args(debug);
    cargo::run(install.arg("--root").arg(scratch.join("git")))?;

    let made = cargo::output(cargo::command().args(["xtask", "dist"]).args(debug))?;
    let (archive, bundle) = made.trim().split_once('\n').context("dist named no two files")?;
    fs::create_dir(scratch.join("archive"))?;
    cargo::run(
        Command::new("tar")
            .args(["-xzf", archive, "--strip-components=1", "-C"])
            .arg(scratch.join("archive")),
    )?;
    for name in ["LICENSE-MIT", "THIRD-PARTY-NOTICES", "completions/_reservo"] {
        ensure!(
            fs::metadata(scratch.join("archive").join(name))?.len() > 500,
            "{name} is too short"
        );
    }
    cargo::output(tool("mcpb").args(["unpack", bundle, "bundle"]))?;
    cargo::output(tool("mcpb").args(["validate", "bundle/manifest.json"]))?;

    for (way, program) in
        [("git", "git/bin/reservo"), ("archive", "archive/reservo"), ("bundle", "bundle/reservo")]
    {
        book(tool("mcp-inspector"), &scratch.join(program), &scratch.join(format!("{way}.db")))
            .context(way)?;
        line(format!("ok  from the {way}"));
    }
    Ok(())
}

fn book(mut inspector: Command, reservo: &Path, database: &Path) -> Result<()> {
    let version = cargo::output(Command::new(reservo).arg("--version"))?;
    ensure!(
        version.trim() == concat!("reservo ", env!("CARGO_PKG_VERSION")),
        "its version is {version}"
    );
    let morning = Morning::now();
    inspector.arg("--cli").arg(reservo);
    for setting in [format!("RESERVO_DB={}", database.display()), format!("TZ={}", morning.zone)] {
        inspector.args(["-e", &setting]);
    }
    inspector.args([
        "--method",
        "tools/call",
        "--tool-name",
        "book_room",
        "--tool-arg",
        "room=Focus",
        "hours=2",
    ]);
    let result: Value = cargo::output(inspector.arg(format!("start={}", morning.soon)))?.parse()?;
    ensure!(
        result["structuredContent"]["total_cents"] == 5000 && database.exists(),
        "nothing was booked: {result}"
    );
    Ok(())
}
