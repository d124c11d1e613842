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
        let own_number = move |_: NoArguments, _| async move { Ok(number.to_string()) };
        let tool = ToolInfo::new(format!("tool_{number:04}"), "Its number.");
        tools = tools.with(mcp_tools::from_fn(tool, own_number));
        let fixed = ResourceInfo::new(format!("many://fixed/{number:04}"), "fixed");
        resources = resources.with(mcp_resources::from_fn(fixed, own_number));

        // The benchmark sends `x` for the variable. Any other value shows in the result.
        let read =
            move |Id { id }, _| async move { Ok(format!("{}{number}", id.trim_matches('x'))) };
        let own_prefix = format!("many://{number:04}/{{id}}");
        let shared_prefix = format!("many://shared/{{id}}/part-{number:04}");
        for template in [own_prefix, shared_prefix] {
            let info = ResourceInfo::new(template, "family");
            resources = resources.with(mcp_resources::from_fn(info, read));
        }
    }
    let server =
        Server::builder(Implementation::new("many", "1")).with(tools).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
