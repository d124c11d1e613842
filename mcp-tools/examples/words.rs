//! The server of this crate's README.

use mcp_tools::{Implementation, Server, ToolInfo, Tools, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Text {
    /// The text to count in.
    text: String,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("count_words", "Count the words of a text.");
    let count_words = from_fn(info, async |args: Text, _| {
        let count = args.text.split_whitespace().count();
        Ok(count.to_string())
    });
    let tools = Tools::new().with(count_words);
    let server = Server::builder(Implementation::new("words", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
