//! The servers that are compared, and how each is started.

use std::{path::Path, process::Command};

use anyhow::Result;
use tempfile::TempDir;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rival {
    Reservo,
    Rmcp,
    Floor,
    Python,
}

impl Rival {
    pub(crate) const ALL: [Self; 4] = [Self::Reservo, Self::Rmcp, Self::Floor, Self::Python];

    pub(crate) fn name(self) -> &'static str {
        ["reservo", "rmcp", "floor", "Python SDK"][self as usize]
    }
}

pub(crate) struct Programs<'a> {
    reservo: &'a str,
    /// The folder of the two rmcp servers.
    rmcp: &'a Path,
    python: [&'a str; 2],
    /// Beside the programs, since the system's temporary folder may be in memory, where a commit costs nothing.
    pub(crate) scratch: TempDir,
}

impl<'a> Programs<'a> {
    pub(crate) fn new(
        reservo: &'a str,
        rmcp: &'a str,
        python: &'a str,
        script: &'a str,
    ) -> Result<Self> {
        Ok(Self {
            reservo,
            rmcp: Path::new(rmcp),
            python: [python, script],
            scratch: tempfile::tempdir_in(rmcp)?,
        })
    }

    pub(crate) fn command(&self, rival: Rival, over_http: bool) -> Result<Command> {
        let (mut command, flags) = match rival {
            Rival::Reservo => (Command::new(self.reservo), "serve --http 127.0.0.1:0 --no-auth"),
            Rival::Rmcp => (
                Command::new(self.rmcp.join(if over_http { "rmcp-http" } else { "rmcp-stdio" })),
                "",
            ),
            Rival::Floor => (self.ours("floor")?, "--http"),
            Rival::Python => (Command::new(self.python[0]), "--http"),
        };
        // The same for all, and with no setting of the user's in it.
        command.env_clear().env("RESERVO_DB", self.scratch.path().join("reservo.db"));
        command.args((rival == Rival::Python).then_some(self.python[1]));
        command.args(flags.split_whitespace().filter(|_| over_http));
        Ok(command)
    }

    /// Another program of this package.
    pub(crate) fn ours(&self, name: &str) -> Result<Command> {
        Ok(Command::new(std::env::current_exe()?.with_file_name(name)))
    }
}
