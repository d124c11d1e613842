//! The model decides, and the user has a veto.
//!
//! This host runs whatever the model wants. A careful one runs a read-only tool at once, and asks the
//! user before any other. It knows them from the list of tools, where each `ToolInfo` has
//! `annotations: Option<ToolAnnotations>`, and those have `read_only_hint: Option<bool>`.
//!
//! Call a tool only if it says that it is read-only, or if `user_allows(name)`. Do not trouble the user
//! about one that is read-only.

use host::{connect, model_wants, user_allows};
use mcp_host::{Host, Implementation, protocol::tools::ToolInfo};
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let host = connect(Host::builder(Implementation::new("my-host", "1.0.0"))).await?;
    let model = host.seats().model;
    let tools: Vec<ToolInfo> = model.tools().await?;

    for name in model_wants() {
        let tool = tools.iter().find(|tool| tool.name == name).ok_or("no such tool")?;
        // TODO: Go on to the next one, unless this call may be made.
        let result = model.call_tool(&tool.name, json!({})).await?;
        println!("{}", result.text());
    }
    Ok(host.close().await?)
}
