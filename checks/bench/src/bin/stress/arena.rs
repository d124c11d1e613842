//! A venue whose members have tokens, and servers on it.

use std::process::Command;

use anyhow::{Result, ensure};
use bench::{pipe::Pipe, process::Process, work::STATELESS};
use tempfile::TempDir;

use crate::http::Target;

/// One member cannot reach the server's own limits, so many abuse it together.
const ABUSERS: usize = 20;

pub(crate) struct Arena {
    reservo: String,
    folder: TempDir,
    /// The well-behaved member's comes first.
    tokens: Vec<String>,
}

impl Arena {
    pub(crate) fn new(reservo: String) -> Result<Self> {
        let mut arena = Self { reservo, folder: tempfile::tempdir()?, tokens: Vec::new() };
        for email in (0..=ABUSERS).map(|number| format!("m{number}@example.com")) {
            arena.command().args(["member", "add", &email]).output()?;
            let made = arena.command().args(["token", "create", &email]).output()?;
            ensure!(made.status.success(), "no token was made");
            arena.tokens.push(String::from_utf8(made.stdout)?.trim().to_owned());
        }
        Ok(arena)
    }

    pub(crate) fn stdio(&self) -> Result<Pipe> {
        Pipe::start(&mut self.command(), STATELESS)
    }

    /// The rate limit is lifted. It would turn most of the abuse away before any other limit is tried.
    pub(crate) fn http(&self) -> Result<(Process, Target)> {
        let flags = ["serve", "--http", "127.0.0.1:0", "--rate-limit", "100000000"];
        let (server, address) = Process::listen(self.command().args(flags))?;
        Ok((server, Target { address, tokens: self.tokens.clone() }))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.reservo);
        command.env_clear().env("RESERVO_DB", self.folder.path().join("reservo.db"));
        command
    }
}
