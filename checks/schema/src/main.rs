//! Checks the wire against the official schemas. `cargo xtask schema` runs it.
//!
//! Usage: `schema-check SCHEMA_FOLDER RESERVO SOON`. `SOON` is a start that is too near to cancel
//! for free.

mod conversation;
mod examples;
mod official;

use std::path::Path;

use anyhow::{Context, Result, bail};
use mcp_protocol::Revision;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, reservo, soon] = arguments.as_slice() else {
        bail!("usage: schema-check SCHEMA_FOLDER RESERVO SOON")
    };
    let folder = Path::new(folder);

    let count = examples::check_all(&folder.join("examples-2026-07-28"))?;
    println!("{count} official examples decode and encode again without loss");
    for &revision in Revision::ALL {
        let schema = official::Schema::load(&folder.join(format!("{revision}.json")))?;
        let count = conversation::check(reservo, revision, schema, soon)
            .await
            .with_context(|| format!("on {revision}"))?;
        println!("{revision}: all {count} messages from reservo fit the official schema");
    }
    Ok(())
}
