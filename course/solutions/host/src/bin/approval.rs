//! The model decides, and the user has a veto.

use host::{connect, model_wants, user_allows};
use mcp_host::{Host, Implementation, protocol::tools::ToolInfo};
use serde_json::json;

/// A tool that says nothing may do anything.
fn is_read_only(tool: &ToolInfo) -> bool {
    let hint = tool.annotations.as_ref().and_then(|annotations| annotations.read_only_hint);
    hint == Some(true)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let host = connect(Host::builder(Implementation::new("my-host", "1.0.0"))).await?;
    let model = host.seats().model;
    let tools: Vec<ToolInfo> = model.tools().await?;

    for name in model_wants() {
        let tool = tools.iter().find(|tool| tool.name == name).ok_or("no such tool")?;
        if !is_read_only(tool) && !user_allows(&name) {
            continue;
        }
        let result = model.call_tool(&tool.name, json!({})).await?;
        println!("{}", result.text());
    }
    Ok(host.close().await?)
}
