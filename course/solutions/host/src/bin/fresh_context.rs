//! Keep what you attach up to date.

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

    let mut changes = host.watch_items(ResourceUpdated, [GATE]).await?;
    attach(&application, GATE).await?;
    model.call_tool("check_in", json!({})).await?;

    if changes.next().await.is_some() {
        attach(&application, GATE).await?;
    }

    Ok(host.close().await?)
}
