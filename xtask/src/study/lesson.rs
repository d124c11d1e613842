//! What the three walks share: starting the server, showing the wire, and saying what to read next.

use std::process::Command;

use anyhow::{Result, bail};
use mcp_host::{Error, Host, Implementation};
use serde_json::Value;
use xtask::{
    cargo::Pinned,
    screen::{BOLD, DIM, PLAIN, Painted, arrow, line, wrapped},
};

const LEGEND: &str = "Below, --> is sent and <-- is received. \
    Every message also has a `_meta`, with the sender's name; it is shown once.";

/// A walk through the example `example` of the crate `mcp-{primitive}`.
pub(super) struct Lesson {
    primitive: &'static str,
    example: &'static str,
    pub(super) host: Host,
    _server: Pinned,
}

impl Lesson {
    /// `how` says how the decider `D` comes to use the primitive.
    pub(super) async fn begin<D: Painted>(
        primitive: &'static str,
        example: &'static str,
        how: &str,
    ) -> Result<Self> {
        // `xtask/study-servers` makes this program of the example.
        let program = format!("study-{primitive}");
        let server = Pinned::build(&launcher::build_arguments(&program))?;
        let colour = D::COLOUR.bold();
        line(format!("{colour}{}: the {} decides.{colour:#}", primitive.to_uppercase(), D::NAME));
        wrapped("", PLAIN, how);
        wrapped("", DIM, LEGEND);

        step(&format!("What the server advertises: {primitive}, and no other primitive."));
        let builder =
            Host::builder(Implementation::new("study", "1")).on_wire(|direction, frame| {
                wrapped(&format!("  {}", arrow(direction)), DIM, &without_meta(frame));
            });
        let host = builder.spawn(Command::new(server.path())).await?;
        Ok(Self { primitive, example, host, _server: server })
    }

    /// `about_input` says what the crate's `input.rs` shows.
    pub(super) async fn end(self, about_input: &str) -> Result<()> {
        let package = format!("mcp-{}", self.primitive);
        step("Read next");
        line(format!("  {package}/examples/{}.rs, the server that you just saw", self.example));
        line(format!("  {package}/src/handler.rs, the trait"));
        line(format!("  {package}/src/input.rs, {about_input}"));
        Ok(self.host.close().await?)
    }
}

pub(super) fn step(what: &str) {
    line("");
    wrapped("", BOLD, what);
}

/// The step was to end in a protocol error.
pub(super) fn expect_refusal<T>(outcome: Result<T, Error>) -> Result<()> {
    match outcome {
        Err(Error::Server(_)) => Ok(()),
        Err(other) => Err(other.into()),
        Ok(_) => bail!("the server should have refused that"),
    }
}

/// The frame as it is, but for the `_meta` of all after the first exchange.
fn without_meta(frame: &str) -> String {
    let Ok(mut message) = serde_json::from_str::<Value>(frame) else { return frame.to_owned() };
    if message["id"] != 1 {
        for part in ["params", "result"] {
            if let Some(Value::Object(members)) = message.get_mut(part) {
                members.shift_remove("_meta");
            }
        }
    }
    // Spaces after commas give the line places to break.
    message.to_string().replace(",\"", ", \"")
}
