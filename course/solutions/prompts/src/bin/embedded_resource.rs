//! A prompt that brings a document along.

use mcp_prompts::{
    Content, Context, Error, Implementation, PromptInfo, PromptMessage, Prompts, ResourceContents,
    Server, from_fn,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Review {
    /// Whose checklist to go by.
    team: String,
}

fn checklist(team: &str) -> String {
    format!("In team {team}, each change has a test and a line in the changelog.")
}

async fn review(review: Review, _: Context) -> Result<Vec<PromptMessage>, Error> {
    let uri = format!("checklists://{}", review.team);
    let request = PromptMessage::user(format!("Review my change by the checklist {uri}."));
    let contents = ResourceContents::text(uri, checklist(&review.team));
    Ok(vec![request, PromptMessage::user(Content::resource(contents))])
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("review", "Review a change by a team's checklist.");
    let prompts = Prompts::new().with(from_fn(info, review));
    let server = Server::builder(Implementation::new("reviews", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
