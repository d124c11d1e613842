//! A guide that the model forgets.

use mcp_resources::{Context, Error, Implementation, NoArguments, ResourceInfo, Resources, Server};

async fn house_style(_: NoArguments, _: Context) -> Result<&'static str, Error> {
    Ok("Write short sentences. Spell out numbers below ten.")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("paper://house_style", "house_style");
    let registry = Resources::new().with(mcp_resources::from_fn(info, house_style));

    let server = Server::builder(Implementation::new("paper", "1.0.0")).with(registry).build()?;
    Ok(server.serve_stdio().await?)
}
