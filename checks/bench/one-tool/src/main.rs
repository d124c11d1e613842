//! The sample venue's `get_quote` on stdio, as anyone would write it on `mcp-tools`.
//!
//! `../rmcp` has the same tool on rmcp, so their starts and their memory compare like with like.

use mcp_tools::{Context, Error, Implementation, Server, Structured, ToolInfo, Tools, from_fn};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
struct Args {
    room: String,
    tier: String,
    hours: f64,
}

#[derive(Serialize, JsonSchema)]
struct Quote {
    price_cents: i64,
    currency: &'static str,
}

async fn get_quote(args: Args, _: Context) -> Result<Structured<Quote>, Error> {
    let rate = match args.room.as_str() {
        "Focus" => 2500.0,
        "Studio" => 4000.0,
        "Boardroom" => 8000.0,
        _ => return Err(Error::failed("There is no such room.")),
    };
    let share = match args.tier.as_str() {
        "basic" => 1.0,
        "pro" => 0.8,
        _ => return Err(Error::failed("There is no such tier.")),
    };
    let price_cents = (rate * share * args.hours).round() as i64;
    Ok(Structured(Quote { price_cents, currency: "USD" }))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("get_quote", "The price of a room on a membership tier.");
    let tools = Tools::new().with(from_fn(info, get_quote));
    let server = Server::builder(Implementation::new("one-tool", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
