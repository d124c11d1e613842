//! Keep what you attach up to date.
//!
//! The application attaches the traveller's gate. Checking in moves the gate, and the model goes on
//! giving the old one. A host cannot know which call changes which resource, so it subscribes:
//!
//!     let mut changes = host.watch_items(ResourceUpdated, [uri]).await?;
//!     changes.next().await;   // Waits for the server's next word of a change.
//!
//! Subscribe to the gate. After checking in, wait for one change, attach the gate again, and end.

use host::connect;
use mcp_host::{
    Application, Error, Host, Implementation, Seat, Seats, protocol::resources::ResourceUpdated,
};
use serde_json::json;

const GATE: &str = "travel://gate";

async fn attach(application: &Seat<Application>, uri: &str) -> Result<(), Error> {
    for part in application.read_resource(uri).await? {
        println!("{}", part.as_text().unwrap_or_default());
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let host = connect(Host::builder(Implementation::new("my-host", "1.0.0"))).await?;
    let Seats { model, application, .. } = host.seats();

    // TODO: A change that comes before you subscribe is never told.
    attach(&application, GATE).await?;
    model.call_tool("check_in", json!({})).await?;

    Ok(host.close().await?)
}
