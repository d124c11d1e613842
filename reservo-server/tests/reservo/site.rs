//! A place to run `reservo` in: a scratch folder, and a time zone in which it is now between 09:00 and 10:00.
//!
//! The binary reads the real clock. With the zone chosen so, "today at 15:00" is always open, and always
//! too near to cancel for free.

use std::{
    ffi::OsString,
    path::PathBuf,
    process::{Command, Stdio},
};

use jiff::{
    Timestamp, ToSpan,
    civil::Date,
    tz::{self, TimeZone},
};
use mcp_host::{Host, HostBuilder, Implementation, Model, Seat};
use serde_json::Value;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Child,
};

pub struct Site {
    folder: TempDir,
    hours_east: i8,
    today: Date,
    pub database: OsString,
}

impl Site {
    pub fn new() -> Self {
        let now = Timestamp::now();
        let hours_east = 9 - TimeZone::UTC.to_datetime(now).hour();
        let folder = tempfile::tempdir().unwrap();
        Self {
            database: folder.path().join("reservo.db").into(),
            folder,
            hours_east,
            today: tz::offset(hours_east).to_datetime(now).date(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A local time, `days` from today.
    pub fn time(&self, days: i64, clock: &str) -> String {
        format!("{}T{clock}", self.today + days.days())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_reservo"));
        // POSIX counts hours west.
        command
            .env("TZ", format!("LOCAL{}", -self.hours_east))
            .env("RESERVO_DB", &self.database)
            .env_remove("RESERVO_VENUE")
            .env_remove("RESERVO_MEMBER");
        command
    }

    /// Past the limit on a file's size, writes fail as on a full disk.
    #[cfg(unix)]
    pub fn on_a_small_disk(&self) -> Command {
        let reservo = self.command();
        let mut limited = Command::new("/bin/sh");
        limited
            .args(["-c", r#"trap '' XFSZ; ulimit -f 200; exec "$0" "$@""#])
            .arg(reservo.get_program());
        limited
            .env_clear()
            .envs(reservo.get_envs().filter_map(|(name, value)| Some((name, value?))));
        limited
    }

    /// A server that runs until it is dropped, and its URL.
    pub async fn serve_http(&self) -> (Child, String) {
        self.serve_with(&["--no-auth"]).await
    }

    /// The same with `flags`. Its log goes to the file `log`.
    pub async fn serve_with(&self, flags: &[&str]) -> (Child, String) {
        let mut command = tokio::process::Command::from(self.command());
        command
            .args(["serve", "--http", "127.0.0.1:0"])
            .args(flags)
            .stderr(
                std::fs::File::options().create(true).append(true).open(self.path("log")).unwrap(),
            )
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next_line()
            .await
            .unwrap()
            .unwrap();
        (child, url)
    }

    pub async fn host(&self) -> Host {
        builder().spawn(self.command()).await.unwrap()
    }
}

pub fn builder() -> HostBuilder {
    Host::builder(Implementation::new("test", "0"))
}

/// A tool's data, or the text of its failure.
pub async fn call(model: &Seat<Model>, tool: &str, arguments: Value) -> Result<Value, String> {
    let result = model.call_tool(tool, arguments).await.unwrap();
    if result.failed() { Err(result.text()) } else { Ok(result.data().unwrap()) }
}

impl Site {
    /// Runs a command in the scratch folder, and returns its stdout, or its stderr if it fails.
    pub fn run(&self, arguments: &str) -> Result<String, String> {
        let output = self
            .command()
            .current_dir(self.folder.path())
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    pub async fn host_with(&self, arguments: &str) -> Host {
        let mut command = self.command();
        command.current_dir(self.folder.path()).args(arguments.split(' '));
        builder().spawn(command).await.unwrap()
    }

    /// Saves a file as an editor does, so that it is never seen half-written.
    pub fn save(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path("draft"), contents).unwrap();
        std::fs::rename(self.path("draft"), self.path(name)).unwrap();
    }

    /// The arguments that book the Studio for an hour.
    pub fn studio(&self, days: i64, clock: &str) -> Value {
        serde_json::json!({ "room": "Studio", "start": self.time(days, clock), "hours": 1 })
    }

    /// Adds a member, and returns a token of theirs.
    pub fn enrol(&self, email: &str) -> String {
        self.run(&format!("member add {email}")).unwrap();
        self.run(&format!("token create {email}")).unwrap().trim_end().to_owned()
    }

    /// Runs a command in the scratch folder with `variables` set, and returns whether it succeeded and all that it said.
    pub fn run_with(&self, variables: &[(&str, &str)], arguments: &[&str]) -> (bool, String) {
        let mut command = self.command();
        command.current_dir(self.folder.path()).envs(variables.iter().copied()).args(arguments);
        let output = command.output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    pub fn date(&self, days: i64) -> String {
        (self.today + days.days()).to_string()
    }
}
