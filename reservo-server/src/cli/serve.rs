//! `reservo serve`.

use std::io::{IsTerminal, stdin};

use anyhow::Result;
use jiff::tz::TimeZone;
use reservo_core::Venue;

use super::Common;
use crate::{app::App, server};

pub(super) fn run(common: &Common) -> Result<()> {
    let app = App::new(Venue::sample(TimeZone::system()), common.store()?);
    let server = server::compose(&app)?;
    if stdin().is_terminal() {
        eprintln!(
            "reservo is waiting for an MCP host on stdin. Press Ctrl-C to stop; `reservo --help` says more."
        );
    }
    // One client, and handlers that are quick or on a thread of their own: one thread serves best.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(server.serve_stdio())?)
}
