//! A first tool.
//!
//! The model decides to call a tool. All that it knows of one is its name, its description and the
//! schema of its arguments, so these are written for the model.
//!
//! Models are bad at counting letters. Beside `reverse`, add the tool `count_letter`. It takes the
//! texts `word` and `letter`, and answers with a text of the number alone: for strawberry and r, "3".

use mcp_tools::{Implementation, Server, ToolInfo, Tools, from_fn};

/// The arguments of `reverse`. Their JSON Schema is made from this, doc comments included.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Word {
    /// The word to turn round.
    word: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("reverse", "Spell a word backwards.");
    let reverse = from_fn(info, async |args: Word, _| {
        let backwards: String = args.word.chars().rev().collect();
        Ok(backwards)
    });

    // TODO: Make `count_letter` in the same way, and add it with another `.with(…)`.
    let tools = Tools::new().with(reverse);

    let server = Server::builder(Implementation::new("letters", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
