//! `cargo xtask apps`: the bridge and the example view of `mcp-apps`, in headless Chromium.

use std::process::Command;

use anyhow::{Context, Result};
use xtask::{
    cargo::{self, Listening},
    screen::line,
};

use super::toolchains;

/// The npm package that has the Inspector, Playwright and the two scripts.
const NPM_FOLDER: &str = "checks/apps";
/// The Inspector as the check has left it.
const SCREENSHOT: &str = "target/apps.png";

pub(crate) fn run() -> Result<()> {
    toolchains::npm_install(&cargo::root().join(NPM_FOLDER))?;
    cargo::run(node().args([
        "--test",
        "--test-reporter=spec",
        "--test-timeout=180000",
        "bridge.ts",
    ]))?;
    line("ok  the bridge, against a scripted host");

    render_in_the_inspector().with_context(|| format!("see {SCREENSHOT}"))?;
    line("ok  the Inspector renders the view, and a click calls a view-only tool");
    Ok(())
}

fn render_in_the_inspector() -> Result<()> {
    let counter = cargo::build(&["--package", "mcp-apps", "--example", "counter"])?;
    let server = Listening::start(Command::new(counter).arg("--http"))?;
    let scratch = tempfile::tempdir()?;

    let mut script = node();
    script.arg("inspector.ts").arg(server.url()).arg(scratch.path());
    cargo::run(script.arg(cargo::root().join(SCREENSHOT)))
}

fn node() -> Command {
    let mut node = Command::new("node");
    node.current_dir(cargo::root().join(NPM_FOLDER));
    node
}
