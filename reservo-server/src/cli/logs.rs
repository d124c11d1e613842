//! How a server logs.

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
        if self == Self::Text {
            return mcp_runtime::log_to_stderr();
        }
        let asked = std::env::var("RUST_LOG").ok().and_then(|filter| filter.parse().ok());
        let filter = asked.unwrap_or_else(|| Targets::new().with_default(Level::INFO));
        let lines =
            tracing_subscriber::fmt::layer().json().flatten_event(true).with_span_list(false);
        tracing_subscriber::registry()
            .with(lines.with_writer(Stderr::default()).log_internal_errors(false))
            .with(filter)
            .init();
    }
}
