//! A first prompt.

use mcp_prompts::{Implementation, NoArguments, PromptInfo, Prompts, Server, from_fn};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("retro", "Look back on the sprint.");
    let retro = from_fn(info, async |_: NoArguments, _| {
        Ok("Ask me what went well this sprint, and what we should change.")
    });

    let info = PromptInfo::new("stand_up", "Prepare your daily update.");
    let stand_up = from_fn(info, async |_: NoArguments, _| {
        Ok("Ask me what I did yesterday, what I plan for today, and whether I have blockers.")
    });

    let prompts = Prompts::new().with(retro).with(stand_up);

    let server = Server::builder(Implementation::new("team", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
