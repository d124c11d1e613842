//! A guide that the model forgets.
//!
//! Every answer of a newspaper's assistant should follow the house style. Half of them do not: the
//! style guide is a tool, and the model seldom thinks of calling it.
//!
//! Serve it so that the application can attach it to every conversation. Keep its name, give it the
//! URI `paper://house_style`, and take the tool away.

use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools};

async fn house_style(_: NoArguments, _: Context) -> Result<&'static str, Error> {
    Ok("Write short sentences. Spell out numbers below ten.")
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    // TODO: Each primitive has its own `Info`, `from_fn` and registry. The handler can stay.
    // A resource's is `ResourceInfo::new(uri, name)`.
    let info = ToolInfo::new("house_style", "How we write.");
    let registry = Tools::new().with(mcp_tools::from_fn(info, house_style));

    let server = Server::builder(Implementation::new("paper", "1.0.0")).with(registry).build()?;
    Ok(server.serve_stdio().await?)
}
