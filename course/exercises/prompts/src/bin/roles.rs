//! Messages, each with a role.
//!
//! A tool gives one result. A prompt gives messages, in the user's name or the assistant's, so it can
//! show the model an exchange to imitate. Return a `Vec<PromptMessage>` for that, made with
//! `PromptMessage::user(…)` and `PromptMessage::assistant(…)`.
//!
//! `name_branch` crams an example into one message. Make it three: the user asks about `EXAMPLE_TASK`,
//! the assistant answers `EXAMPLE_NAME`, and the user asks about their own task.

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

// TODO: Return three messages.
async fn name_branch(work: Work, _: Context) -> Result<String, Error> {
    let example = format!("For {EXAMPLE_TASK}, you would say {EXAMPLE_NAME}.");
    Ok(format!("{example} Name a branch for this: {}", work.task))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("name_branch", "Name a branch in the team's way.");
    let prompts = Prompts::new().with(from_fn(info, name_branch));
    let server = Server::builder(Implementation::new("branches", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
