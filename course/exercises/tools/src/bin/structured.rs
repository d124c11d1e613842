//! A result that a program can read.
//!
//! A host wants to show each person's share in a table, and would have to pick it out of a sentence.
//! A handler that returns `Structured(value)` gives the model the value's JSON as text, and gives
//! programs the same as `structuredContent`. The tool's list entry gains an `outputSchema`.
//!
//! Make `split_bill` return the whole numbers `each_cents` and `left_over_cents`. For 1000 cents and
//! 3 people, they are 333 and 1.

use mcp_tools::{Context, Error, Implementation, Server, Structured, ToolInfo, Tools, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Bill {
    /// What the bill comes to.
    total_cents: u32,
    /// How many share it.
    #[schemars(range(min = 1))]
    people: u32,
}

// TODO: Return `Structured` around a struct of your own, which derives `serde::Serialize` and
// `schemars::JsonSchema`.
async fn split_bill(bill: Bill, _: Context) -> Result<String, Error> {
    let each_cents = bill.total_cents / bill.people;
    let left_over_cents = bill.total_cents % bill.people;
    Ok(format!("Each pays {each_cents} cents, and {left_over_cents} are left over."))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("split_bill", "Share a bill evenly.");
    let tools = Tools::new().with(from_fn(info, split_bill));
    let server = Server::builder(Implementation::new("bills", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
