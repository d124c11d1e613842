//! The server that the official conformance suite expects, written on our public API alone.
//!
//! Usage: `conformance-server ADDR`. It prints its URL. `cargo xtask conformance` runs the suite against it.

mod asking;
mod media;
mod prompts;
mod resources;
mod tools;

use mcp_runtime::{
    Implementation, Logging, Server,
    http::{Endpoint, shutdown_signal},
};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args().nth(1).ok_or("usage: conformance-server ADDR")?;
    let (prompts, resources) = (prompts::all(), resources::all());
    let skills = mcp_skills::Skills::from_folder(
        concat!(env!("CARGO_MANIFEST_DIR"), "/skills"),
        &resources,
    )?;
    let server =
        Server::builder(Implementation::new("conformance-server", env!("CARGO_PKG_VERSION")))
            .with(asking::add_to(tools::all(&prompts)?))
            .with(resources)
            .with(prompts)
            .with(skills)
            .with(Logging)
            .build()?;

    let (listener, shutdown) = (tokio::net::TcpListener::bind(address).await?, shutdown_signal()?);
    println!("http://{}/mcp", listener.local_addr()?);
    Endpoint::builder(server).build().serve(listener, shutdown).await;
    Ok(())
}
