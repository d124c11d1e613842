//! `cargo xtask study`: one primitive, on its own crate's example server.
//!
//! The commentary is written here. Every frame is shown as it passes between a real host and that server.

mod prompts;
mod resources;
mod tools;

use std::process::Command;

use anyhow::{Result, bail};
use mcp_host::{Error, Host, Implementation};
use serde_json::Value;

use xtask::{
    cargo::Pinned,
    screen::{BOLD, DIM, PLAIN, Painted, arrow, line, wrapped},
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Primitive {
    /// The model decides
    Tools,
    /// The application decides
    Resources,
    /// The user decides
    Prompts,
}

pub(crate) async fn run(primitive: Primitive) -> Result<()> {
    match primitive {
        Primitive::Tools => tools::walk().await,
        Primitive::Resources => resources::walk().await,
        Primitive::Prompts => prompts::walk().await,
    }
}

/// A walk through the example `example` of the crate `mcp-{primitive}`.
struct Lesson {
    primitive: &'static str,
    example: &'static str,
    host: Host,
    server: Pinned,
}

impl Lesson {
    async fn begin<D: Painted>(
        primitive: &'static str,
        example: &'static str,
        how: &str,
    ) -> Result<Self> {
        let server =
            Pinned::build(&["--package", &format!("mcp-{primitive}"), "--example", example])?;
        let colour = D::COLOUR.bold();
        line(format!("{colour}{}: the {} decides.{colour:#}", primitive.to_uppercase(), D::NAME));
        wrapped("", PLAIN, how);
        wrapped(
            "",
            DIM,
            "Below, --> is sent and <-- is received. Every message also has a `_meta`, with the sender's name; it is shown once.",
        );

        step(&format!("What the server advertises: {primitive}, and no other primitive."));
        let host = Host::builder(Implementation::new("study", "1")).on_wire(|direction, frame| {
            wrapped(&format!("  {}", arrow(direction)), DIM, &without_meta(frame));
        });
        let host = host.spawn(Command::new(server.path())).await?;
        Ok(Self { primitive, example, host, server })
    }

    async fn end(self, input: &str) -> Result<()> {
        let Self { primitive, example, host, server: _server } = self;
        step("Read next");
        line(format!("  mcp-{primitive}/examples/{example}.rs, the server that you just saw"));
        line(format!("  mcp-{primitive}/src/handler.rs, the trait"));
        line(format!("  mcp-{primitive}/src/input.rs, {input}"));
        Ok(host.close().await?)
    }
}

fn step(what: &str) {
    line("");
    wrapped("", BOLD, what);
}

/// The step was to end in a protocol error.
fn expect_refusal<T>(outcome: Result<T, Error>) -> Result<()> {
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
            message
                .get_mut(part)
                .and_then(Value::as_object_mut)
                .map(|part| part.shift_remove("_meta"));
        }
    }
    // Spaces after commas give the line places to break.
    message.to_string().replace(",\"", ", \"")
}
