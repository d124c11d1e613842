//! A result that a program can read.

use mcp_tools::{Context, Error, Implementation, Server, Structured, ToolInfo, Tools, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Bill {
    /// What the bill comes to.
    total_cents: u32,
    /// How many share it.
    #[schemars(range(min = 1))]
    people: u32,
}

#[derive(serde::Serialize, schemars::JsonSchema)]
struct Shares {
    /// What each person pays.
    each_cents: u32,
    /// What does not divide evenly.
    left_over_cents: u32,
}

async fn split_bill(bill: Bill, _: Context) -> Result<Structured<Shares>, Error> {
    let each_cents = bill.total_cents / bill.people;
    let left_over_cents = bill.total_cents % bill.people;
    Ok(Structured(Shares { each_cents, left_over_cents }))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("split_bill", "Share a bill evenly.");
    let tools = Tools::new().with(from_fn(info, split_bill));
    let server = Server::builder(Implementation::new("bills", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
