//! A first prompt.
//!
//! The user decides to use a prompt, from a menu or as a slash command. Its name and description are
//! for that menu. Its text joins the conversation as if the user had typed it.
//!
//! Beside `retro`, add the prompt `stand_up`. It takes no arguments. Its text has the model ask about
//! "yesterday", "today" and "blockers", in those words.

use mcp_prompts::{Implementation, NoArguments, PromptInfo, Prompts, Server, from_fn};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("retro", "Look back on the sprint.");
    let retro = from_fn(info, async |_: NoArguments, _| {
        Ok("Ask me what went well this sprint, and what we should change.")
    });

    // TODO: Make `stand_up` in the same way, and add it with another `.with(…)`.
    let prompts = Prompts::new().with(retro);

    let server = Server::builder(Implementation::new("team", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
