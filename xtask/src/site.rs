//! Running the real `reservo` on a temporary database, so that nobody's bookings are touched.

use std::{ffi::OsStr, path::Path, process::Command};

use anyhow::Result;
use jiff::{
    Timestamp,
    tz::{self, TimeZone},
};
use tempfile::TempDir;

use crate::cargo::Pinned;

/// The `reservo` binary, and a database that is deleted afterwards.
#[derive(Debug)]
pub struct Site {
    reservo: Pinned,
    folder: TempDir,
}

impl Site {
    /// Builds the binary, with all its features.
    pub fn new() -> Result<Self> {
        Self::build(&["--package", "reservo-server"])
    }

    /// Builds it without its default features, such as HTTP and PostgreSQL, which is much quicker.
    pub fn stdio_only() -> Result<Self> {
        Self::build(&launcher::build_arguments("reservo-demo"))
    }

    fn build(arguments: &[&str]) -> Result<Self> {
        Ok(Self { reservo: Pinned::build(arguments)?, folder: tempfile::tempdir()? })
    }

    /// The binary.
    pub fn reservo(&self) -> &Path {
        self.reservo.path()
    }

    /// `program`, in an environment that points `reservo` at this site.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if name.to_string_lossy().starts_with("RESERVO_") {
                command.env_remove(name);
            }
        }
        command.env("RESERVO_DB", self.folder.path().join("reservo.db"));
        command
    }
}

/// A time zone in which it is morning now, so that a check can meet a cancellation fee at any hour.
#[derive(Debug)]
pub struct Morning {
    /// The zone, as `TZ` names it.
    pub zone: String,
    /// This afternoon: open, and too near to cancel for free.
    pub soon: String,
}

impl Morning {
    /// The zone for this moment.
    pub fn now() -> Self {
        let now = Timestamp::now();
        let hours_east = 9 - TimeZone::UTC.to_datetime(now).hour();
        let today = tz::offset(hours_east).to_datetime(now).date();
        // POSIX counts hours west.
        Self { zone: format!("LOCAL{}", -hours_east), soon: format!("{today}T15:00") }
    }
}
