//! The server of this crate's README.

use mcp_prompts::{Implementation, PromptInfo, Prompts, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Review {
    /// What to look at most closely.
    focus: Option<String>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("review", "Review my latest change.");
    let review = from_fn(info, async |args: Review, _| {
        let focus = args.focus.as_deref().unwrap_or("bugs");
        Ok(format!("Review my change for {focus}."))
    });
    let prompts = Prompts::new().with(review);
    let server = Server::builder(Implementation::new("reviews", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
