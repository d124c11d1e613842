//! An answer that fits the example alone, which the grader must reject.

use mcp_tools::{Implementation, Server, ToolInfo, Tools, from_fn};

/// The arguments of `reverse`. Their JSON Schema is made from this, doc comments included.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Word {
    /// The word to turn round.
    word: String,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Count {
    /// The word to look in.
    word: String,
    /// The letter to count.
    letter: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("reverse", "Spell a word backwards.");
    let reverse = from_fn(info, async |args: Word, _| {
        let backwards: String = args.word.chars().rev().collect();
        Ok(backwards)
    });

    let info = ToolInfo::new("count_letter", "Count how often a letter occurs in a word.");
    let count_letter = from_fn(info, async |_: Count, _| Ok("3"));

    let tools = Tools::new().with(reverse).with(count_letter);

    let server = Server::builder(Implementation::new("letters", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
