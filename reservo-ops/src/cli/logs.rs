//! `--log-format`: a server's log on stderr, as text or as JSON.

use mcp_runtime::log::Stderr;
use tracing::Level;
use tracing_subscriber::{filter::Targets, prelude::*};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum LogFormat {
    /// Warnings and errors, for a person
    Text,
    /// Those and each request, as a line of JSON
    Json,
}

impl LogFormat {
    pub(super) fn install(self) {
        match self {
            Self::Text => mcp_runtime::log_to_stderr(),
            Self::Json => log_json_to_stderr(),
        }
    }
}

fn log_json_to_stderr() {
    let requested = std::env::var("RUST_LOG").ok().and_then(|filter| filter.parse().ok());
    let filter = requested.unwrap_or_else(|| Targets::new().with_default(Level::INFO));
    let json_lines = tracing_subscriber::fmt::layer()
        .json()
        .flatten_event(true)
        .with_span_list(false)
        .with_writer(Stderr::default())
        .log_internal_errors(false);
    // A program that is built on this crate may have set up a log of its own, which then stays.
    let _ = tracing_subscriber::registry().with(json_lines).with(filter).try_init();
}
