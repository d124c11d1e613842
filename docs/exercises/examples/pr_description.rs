//! One function, served once as a prompt and once as a tool. Only the decider changes.

use mcp_prompts::{PromptInfo, Prompts};
use mcp_runtime::{Context, Error, Implementation, Server};
use mcp_tools::{ToolInfo, Tools};
use schemars::JsonSchema;
use serde::Deserialize;

const NAME: &str = "draft_pr_description";
const DESCRIPTION: &str = "The team's outline for a pull request's description.";

/// Both are text, because that is all that a prompt can take.
#[derive(Deserialize, JsonSchema)]
struct Change {
    /// The ticket that it closes.
    ticket_id: Option<String>,
    /// What it breaks, if anything.
    breaking_change: Option<String>,
}

async fn outline(change: Change, _: Context) -> Result<String, Error> {
    let mut text =
        "Describe this pull request: what changed, why, and how it was tested.".to_owned();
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
    let tool = mcp_tools::from_fn(ToolInfo::new(NAME, DESCRIPTION).read_only(true), outline);

    let server = Server::builder(Implementation::new("pull-requests", "1.0.0"))
        .with(Prompts::new().with(prompt))
        .with(Tools::new().with(tool))
        .build()?;
    server.serve_stdio().await?;
    Ok(())
}
