//! Messages, each with a role.

use mcp_prompts::{
    Context, Error, Implementation, PromptInfo, PromptMessage, Prompts, Server, from_fn,
};

const EXAMPLE_TASK: &str = "the login page crashes";
const EXAMPLE_NAME: &str = "fix/login-crash";

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Work {
    /// What the branch is for.
    task: String,
}

async fn name_branch(work: Work, _: Context) -> Result<Vec<PromptMessage>, Error> {
    Ok(vec![
        PromptMessage::user(format!("Name a branch for this: {EXAMPLE_TASK}")),
        PromptMessage::assistant(EXAMPLE_NAME),
        PromptMessage::user(format!("Name a branch for this: {}", work.task)),
    ])
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("name_branch", "Name a branch in the team's way.");
    let prompts = Prompts::new().with(from_fn(info, name_branch));
    let server = Server::builder(Implementation::new("branches", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
