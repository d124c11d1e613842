//! Blanks for the user to fill in.
//!
//! A person types a prompt's arguments, into a host's small form. So they have no JSON Schema: each is
//! a text, with a name, a description and whether it is required. They come from a struct's fields.
//!
//! Give `translate` a required `phrase` and an optional `language`, each with a description. With
//! "good morning" alone, its text is "Translate into French: good morning".

use mcp_prompts::{
    Context, Error, Implementation, NoArguments, PromptInfo, Prompts, Server, from_fn,
};

// TODO: In place of `NoArguments`, take a struct that derives `serde::Deserialize` and
// `schemars::JsonSchema`. A field's doc comment is its description.
async fn translate(_: NoArguments, _: Context) -> Result<String, Error> {
    Ok("Translate into French: good morning".to_owned())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = PromptInfo::new("translate", "Translate a phrase.");
    let prompts = Prompts::new().with(from_fn(info, translate));
    let server =
        Server::builder(Implementation::new("phrasebook", "1.0.0")).with(prompts).build()?;
    Ok(server.serve_stdio().await?)
}
