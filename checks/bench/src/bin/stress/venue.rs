//! A venue whose members have tokens, and servers on it.

use std::process::Command;

use anyhow::{Result, ensure};
use bench::{messages::STATELESS, pipe::Pipe, process::Process};
use tempfile::TempDir;

use crate::target::Target;

/// One member cannot reach the server's own limits, so many abuse it together.
const ABUSERS: usize = 20;

pub(crate) struct Venue {
    reservo: String,
    folder: TempDir,
    /// The well-behaved member's comes first.
    tokens: Vec<String>,
}

impl Venue {
    pub(crate) fn new(reservo: String) -> Result<Self> {
        let mut venue = Self { reservo, folder: tempfile::tempdir()?, tokens: Vec::new() };
        for number in 0..=ABUSERS {
            let email = format!("m{number}@example.com");
            venue.command().args(["member", "add", &email]).output()?;
            let made = venue.command().args(["token", "create", &email]).output()?;
            ensure!(made.status.success(), "no token was made");
            venue.tokens.push(String::from_utf8(made.stdout)?.trim().to_owned());
        }
        Ok(venue)
    }

    pub(crate) fn stdio(&self) -> Result<Pipe> {
        Pipe::start(&mut self.command(), STATELESS)
    }

    /// The rate limit is lifted. It would turn most of the abuse away before any other limit is
    /// tried.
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
