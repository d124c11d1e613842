//! Blanks for the user to fill in.

use mcp_prompts::{Context, Error, Implementation, PromptInfo, Prompts, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Translation {
    /// What to translate.
    phrase: String,
    /// The language to translate into. French, if it is left out.
    language: Option<String>,
}

async fn translate(translation: Translation, _: Context) -> Result<String, Error> {
    let language = translation.language.as_deref().unwrap_or("French");
    Ok(format!("Translate into {language}: {}", translation.phrase))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("translate", "Translate a phrase.");
    let prompts = Prompts::new().with(from_fn(info, translate));
    let server =
        Server::builder(Implementation::new("phrasebook", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
