//! What the three walks share: starting the server, showing a step, and saying what to do next.

use std::{
    fs,
    io::{IsTerminal, stdin, stdout},
    process::Command,
    sync::mpsc::{Receiver, channel},
};

use anyhow::{Context, Result, bail};
use mcp_host::{Direction, Error, Host, Implementation, Revision};
use mcp_protocol::{Feature, Notification, lifecycle::Initialized};
use tokio::sync::watch;
use xtask::{
    cargo::{self, Pinned},
    screen::{BOLD, DIM, PLAIN, Painted, line, wrapped},
};

use super::{
    excerpt::excerpt,
    wire::{Note, Wire},
};

const LEGEND: &str = "Each step shows the server's Rust, and then the traffic that it causes: \
    --> is sent and <-- is received. What every message has is explained once, and then left out.";

const INTRODUCTION: Step = Step {
    says: "The server advertises what was mounted, and no other primitive.",
    rust: &["let server"],
    notes: &[
        ("method", "The host's first request."),
        ("tools", "The one capability."),
        ("resources", "The one capability."),
        ("prompts", "The one capability."),
    ],
};

/// What a walk is about.
pub(super) struct Subject {
    pub(super) primitive: &'static str,
    /// The server, among the examples of the crate `mcp-{primitive}`.
    pub(super) example: &'static str,
    /// How the decider comes to use the primitive.
    pub(super) how: &'static str,
    pub(super) change_to_try: &'static str,
    /// What the crate's `input.rs` shows.
    pub(super) about_input: &'static str,
}

/// What is shown around some requests.
pub(super) struct Step {
    pub(super) says: &'static str,
    /// The first words of each part of the example that causes the answer.
    pub(super) rust: &'static [&'static str],
    pub(super) notes: &'static [Note],
}

pub(super) struct Lesson {
    pub(super) host: Host,
    subject: Subject,
    source: String,
    frames: Receiver<(Direction, String)>,
    wire: Wire,
    _server: Pinned,
}

impl Subject {
    fn example_path(&self) -> String {
        format!("mcp-{}/examples/{}.rs", self.primitive, self.example)
    }
}

impl Lesson {
    pub(super) async fn begin<D: Painted>(
        subject: Subject,
        revision: Option<Revision>,
    ) -> Result<Self> {
        // `xtask/study-servers` makes this program of the example.
        let program = format!("study-{}", subject.primitive);
        let server = Pinned::build(&launcher::build_arguments(&program))?;
        let path = subject.example_path();
        let source = fs::read_to_string(cargo::root().join(&path)).context(path)?;

        let (tap, frames) = channel();
        let (tell_of_handshake, mut handshake_ended) = watch::channel(());
        let builder = Host::builder(Implementation::new("study", "1")).revision(revision);
        let builder = builder.on_wire(move |direction, frame| {
            // Once the lesson is over, nobody is there to see a frame.
            let _ = tap.send((direction, frame.to_owned()));
            if frame.contains(Initialized::NAME) {
                tell_of_handshake.send_replace(());
            }
        });
        let host = builder.spawn(Command::new(server.path())).await?;
        // The handshake's last frame gets no answer, so it may still be on its way out.
        if host.revision().has(Feature::Handshake) {
            handshake_ended.changed().await?;
        }

        let title = format!("{}: the {} decides.", subject.primitive.to_uppercase(), D::NAME);
        wrapped("", D::COLOUR.bold(), &title);
        wrapped("", PLAIN, subject.how);
        wrapped("", DIM, LEGEND);

        let wire = Wire::new(D::COLOUR);
        let mut lesson = Self { host, subject, source, frames, wire, _server: server };
        lesson.show(&INTRODUCTION)?;
        Ok(lesson)
    }

    /// Shows `step`, with the traffic since the step before.
    pub(super) fn show(&mut self, step: &Step) -> Result<()> {
        heading(step.says)?;
        // A learner may have changed the example, and taken a part away.
        for code in step.rust.iter().filter_map(|start| excerpt(&self.source, start)) {
            line("");
            line(textwrap::indent(&code, "  | "));
        }
        line("");
        let frames: Vec<_> = self.frames.try_iter().collect();
        self.wire.show(&frames, step.notes);
        Ok(())
    }

    pub(super) async fn end(self) -> Result<()> {
        let Subject { primitive, change_to_try, about_input, .. } = self.subject;
        heading(&format!("Try a change in {}, and run this again", self.subject.example_path()))?;
        wrapped("  ", PLAIN, change_to_try);
        line(format!("\n{BOLD}Take the track{BOLD:#}"));
        line(format!("  cargo xtask learn {primitive}"));
        line(format!("\n{BOLD}Read next{BOLD:#}"));
        line(format!("  mcp-{primitive}/src/handler.rs, the trait"));
        line(format!("  mcp-{primitive}/src/input.rs, {about_input}"));
        Ok(self.host.close().await?)
    }
}

/// In a terminal, the reader says when to go on.
fn heading(text: &str) -> Result<()> {
    if stdin().is_terminal() && stdout().is_terminal() {
        line(format!("\n{DIM}Press Enter to go on.{DIM:#}"));
        stdin().read_line(&mut String::new())?;
    } else {
        line("");
    }
    wrapped("", BOLD, text);
    Ok(())
}

/// The request was to end in a protocol error.
pub(super) fn expect_refusal<T>(outcome: Result<T, Error>) -> Result<()> {
    match outcome {
        Err(Error::Server(_)) => Ok(()),
        Err(other) => Err(other.into()),
        Ok(_) => bail!("the server should have refused that"),
    }
}
