//! Building the project's programs, and running others.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

/// The top of the workspace.
pub fn root() -> PathBuf {
    // `cargo run` says where the package is now, which holds even if the clone was moved after the build.
    let package = env::var_os("CARGO_MANIFEST_DIR")
        .map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    let xtask = package.ancestors().find(|folder| folder.ends_with("xtask"));
    xtask
        .unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")))
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default()
}

/// Cargo, at the top of the workspace.
pub fn command() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What `cargo run` tells this program about its own package would make build scripts run again.
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| is_ours(&name.to_string_lossy())) {
        cargo.env_remove(name);
    }
    cargo.current_dir(root());
    cargo
}

/// Runs `cargo build` with `arguments`, and returns the program that it made.
pub fn build(arguments: &[&str]) -> Result<PathBuf> {
    let _turn = turn_to_build()?;
    build_now(arguments)
}

/// A program under a name of its own, for as long as this is kept.
///
/// On macOS every `cargo build` removes the program and copies it anew, so one that runs in parallel would take it
/// away just as it is started.
#[derive(Debug)]
pub struct Pinned {
    path: PathBuf,
    _folder: TempDir,
}

impl Pinned {
    /// Like [`build`].
    pub fn build(arguments: &[&str]) -> Result<Self> {
        let _turn = turn_to_build()?;
        let built = build_now(arguments)?;
        let folder = tempfile::tempdir_in(built.parent().context("the program has no folder")?)?;
        let path = folder.path().join(built.file_name().context("the program has no name")?);
        fs::hard_link(&built, &path).or_else(|_| fs::copy(&built, &path).map(drop))?;
        Ok(Self { path, _folder: folder })
    }

    /// The program.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Keeps other processes from building, until it is dropped.
fn turn_to_build() -> Result<File> {
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), |it| root().join(it));
    fs::create_dir_all(&target)?;
    let lock = File::create(target.join("xtask.lock"))?;
    lock.lock()?;
    Ok(lock)
}

fn build_now(arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = command();
    cargo.args(["build", "--message-format=json-render-diagnostics"]).args(arguments);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
    ensure!(output.status.success(), "`cargo build {}` failed", arguments.join(" "));
    let program =
        |line: &str| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .rev()
        .find_map(program)
        .context("cargo built no program")
}

/// Runs `command` to its end. Anything but success is an error.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status =
        command.status().with_context(|| format!("cannot run `{program}`; is it installed?"))?;
    ensure!(status.success(), "`{program}` failed ({status})");
    Ok(())
}

/// The same, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run `{program}`; is it installed?"))?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "`{program}` failed ({}) {printed}", output.status);
    Ok(printed)
}

/// An HTTP server that runs until this is dropped.
#[derive(Debug)]
pub struct Listening {
    child: Child,
    url: String,
}

impl Listening {
    /// Starts a server whose first line of output is its URL.
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut server =
            Self { child: command.stdout(Stdio::piped()).spawn()?, url: String::new() };
        BufReader::new(server.child.stdout.as_mut().context("no stdout")?)
            .read_line(&mut server.url)?;
        ensure!(server.url.starts_with("http"), "{command:?} printed no URL");
        Ok(server)
    }

    /// Its URL.
    pub fn url(&self) -> &str {
        self.url.trim()
    }
}

impl Drop for Listening {
    fn drop(&mut self) {
        // It may have exited by itself.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
