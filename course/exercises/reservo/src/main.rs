//! A Reservo of your own: the composition.
//!
//! In four steps you build a meeting-room server, with a file for each primitive. `venue.rs` has the
//! rooms and prices, and is finished.
//!
//! A server is whichever primitives you mount. Mount all three, though they are still empty:
//! `quote::tools`, `policies::resources` and `plan::prompts` each take the venue, and make a registry.

mod plan;
mod policies;
mod quote;
mod venue;

use mcp_tools::{Implementation, Server};

use crate::venue::Venue;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let venue = Venue::load()?;
    // TODO: Mount each with `.with(…)`, before `.build()`.
    let server = Server::builder(Implementation::new("my-reservo", "1.0.0")).build()?;
    Ok(server.serve_stdio().await?)
}
