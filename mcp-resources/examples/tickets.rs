//! The server of this crate's README.

use mcp_resources::{Implementation, ResourceInfo, Resources, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Ticket {
    id: u32,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("desk://tickets/{id}", "ticket").mime_type("text/plain");
    let ticket = from_fn(info, async |args: Ticket, _| {
        Ok(format!("Ticket {}: the printer is on fire.", args.id))
    });
    let resources = Resources::new().with(ticket);
    let server = Server::builder(Implementation::new("desk", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
