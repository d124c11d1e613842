//! A first resource.
//!
//! The application decides to attach a resource. It finds one by its URI, shows its name in a picker,
//! and goes by its MIME type to tell what it holds. The URI's scheme is yours to make up.
//!
//! Beside the opening hours, serve `HOLIDAYS` at `handbook://holidays`, with the name `holidays` and
//! the MIME type `text/markdown`.

use mcp_resources::{Implementation, NoArguments, ResourceInfo, Resources, Server, from_fn};

const HOURS: &str = "We are open from nine to five.";
const HOLIDAYS: &str = "# Holidays\n\nEveryone has 25 days a year.";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("handbook://hours", "hours").mime_type("text/plain");
    let hours = from_fn(info, async |_: NoArguments, _| Ok(HOURS));

    // TODO: Make the second resource in the same way, and add it with another `.with(…)`.
    let resources = Resources::new().with(hours);

    let server =
        Server::builder(Implementation::new("handbook", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
