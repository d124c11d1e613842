//! The server that the official conformance suite expects, written on our public API alone.
//!
//! Usage: `conformance-server ADDR`. It prints its URL. `cargo xtask conformance` runs the suite
//! against it.

mod asking;
mod media;
mod prompts;
mod resources;
mod tasks;
mod tools;

use mcp_runtime::{
    Implementation, Logging, Server,
    http::{Endpoint, shutdown_signal},
};
use mcp_skills::Skills;
use tokio::net::TcpListener;

const SKILLS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/skills");

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = std::env::args().nth(1).ok_or("usage: conformance-server ADDR")?;
    let prompts = prompts::all();
    let resources = resources::all();
    let tools = asking::add_to(tools::all(&prompts)?);
    let (tools, tasks) = tasks::add_to(tools);
    let skills = Skills::from_folder(SKILLS_FOLDER, &resources)?;
    let info = Implementation::new("conformance-server", env!("CARGO_PKG_VERSION"));
    let server = Server::builder(info)
        .with(tools)
        .with(resources)
        .with(prompts)
        .with(skills)
        .with(tasks)
        .with(Logging)
        .build()?;

    let listener = TcpListener::bind(address).await?;
    let shutdown = shutdown_signal()?;
    println!("http://{}/mcp", listener.local_addr()?);
    Endpoint::builder(server).build().serve(listener, shutdown).await;
    Ok(())
}
