//! One function, twice.

use mcp_prompts::{PromptInfo, Prompts};
use mcp_tools::{Context, Error, Implementation, Server, ToolInfo, Tools};

const NAME: &str = "draft_pr_description";
const DESCRIPTION: &str = "The team's outline for a pull request's description.";

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Change {
    /// The ticket that it closes.
    ticket_id: Option<String>,
    /// What it breaks, if anything.
    breaking_change: Option<String>,
}

async fn outline(change: Change, _: Context) -> Result<String, Error> {
    let mut text = "Describe this pull request: what changed, and why.".to_owned();
    if let Some(id) = change.ticket_id {
        text += &format!(" It closes {id}.");
    }
    if let Some(broken) = change.breaking_change {
        text += &format!(" Warn that it breaks {broken}.");
    }
    Ok(text)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let prompt = mcp_prompts::from_fn(PromptInfo::new(NAME, DESCRIPTION), outline);
    let prompts = Prompts::new().with(prompt);

    let tool = mcp_tools::from_fn(ToolInfo::new(NAME, DESCRIPTION), outline);
    let tools = Tools::new().with(tool);

    let server = Server::builder(Implementation::new("pull-requests", "1.0.0"))
        .with(prompts)
        .with(tools)
        .build()?;
    Ok(server.serve_stdio().await?)
}
