//! A first resource.

use mcp_resources::{Implementation, NoArguments, ResourceInfo, Resources, Server, from_fn};

const HOURS: &str = "We are open from nine to five.";
const HOLIDAYS: &str = "# Holidays\n\nEveryone has 25 days a year.";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("handbook://hours", "hours").mime_type("text/plain");
    let hours = from_fn(info, async |_: NoArguments, _| Ok(HOURS));

    let info = ResourceInfo::new("handbook://holidays", "holidays").mime_type("text/markdown");
    let holidays = from_fn(info, async |_: NoArguments, _| Ok(HOLIDAYS));

    let resources = Resources::new().with(hours).with(holidays);

    let server =
        Server::builder(Implementation::new("handbook", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
