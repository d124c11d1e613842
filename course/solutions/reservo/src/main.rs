//! A Reservo of your own: the composition.

mod plan;
mod policies;
mod quote;
mod venue;

use mcp_tools::{Implementation, Server};

use crate::venue::Venue;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let venue = Venue::load()?;
    let server = Server::builder(Implementation::new("my-reservo", "1.0.0"))
        .with(quote::tools(&venue))
        .with(policies::resources(&venue))
        .with(plan::prompts(&venue))
        .build()?;
    Ok(server.serve_stdio().await?)
}
