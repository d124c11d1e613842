//! Installing the pinned packages of other languages.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use xtask::cargo;

/// Installs the npm packages that are locked in `folder`.
pub(crate) fn npm_install(folder: &Path) -> Result<()> {
    let advice = "this needs Node 22.19 or later on the PATH; conda-forge has it as `nodejs=22`";
    let version = Command::new("node").arg("--version").output().context(advice)?.stdout;
    let version = String::from_utf8_lossy(&version);
    let numbers: Vec<u32> = version
        .trim()
        .trim_start_matches('v')
        .split('.')
        .filter_map(|it| it.parse().ok())
        .collect();
    ensure!(numbers[..] >= [22, 19][..], "{advice}, and found {}", version.trim());
    cargo::run(
        Command::new("npm")
            .args(["ci", "--no-audit", "--no-fund", "--loglevel=error"])
            .current_dir(folder),
    )
}

/// A Python that has the official SDK.
pub(crate) fn python() -> Result<PathBuf> {
    let environment = cargo::root().join("target/python");
    let python = environment.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    if !python.exists() {
        cargo::run(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
    }
    let requirements = cargo::root().join("checks/interop/python/requirements.txt");
    cargo::run(
        Command::new(&python).args(["-m", "pip", "install", "--quiet", "-r"]).arg(requirements),
    )?;
    Ok(python)
}
