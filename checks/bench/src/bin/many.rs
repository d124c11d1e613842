//! A server on our crates with as many tools, resources and templates as its argument says.

use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Implementation, NoArguments, Server, ToolInfo, Tools};
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
struct Size {
    bytes: usize,
}

#[derive(Deserialize, JsonSchema)]
struct Id {
    id: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let count: usize = std::env::args().nth(1).unwrap_or_default().parse()?;
    let text = async |size: Size, _| Ok("Nine word\n".repeat(size.bytes / 10));
    let mut tools =
        Tools::new().with(mcp_tools::from_fn(ToolInfo::new("text", "So much text."), text));
    let mut resources = Resources::new();
    for number in 0..count {
        let name = move |_: NoArguments, _| async move { Ok(number.to_string()) };
        tools = tools.with(mcp_tools::from_fn(
            ToolInfo::new(format!("tool_{number:04}"), "Its number."),
            name,
        ));
        resources = resources.with(mcp_resources::from_fn(
            ResourceInfo::new(format!("many://fixed/{number:04}"), "fixed"),
            name,
        ));
        for template in
            [format!("many://{number:04}/{{id}}"), format!("many://shared/{{id}}/part-{number:04}")]
        {
            let read =
                move |it: Id, _| async move { Ok(format!("{}{number}", it.id.trim_matches('x'))) };
            resources =
                resources.with(mcp_resources::from_fn(ResourceInfo::new(template, "family"), read));
        }
    }
    let server =
        Server::builder(Implementation::new("many", "1")).with(tools).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
