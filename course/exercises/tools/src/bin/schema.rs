//! A schema that says what the tool takes.
//!
//! The model keeps ordering a "venti" with 90 shots, and makes up a note each time. It cannot know
//! better: the schema allows all that. What the schema forbids is refused before the handler runs.
//!
//! Change `Order` so that:
//! - `size` is one of small, medium and large, in lower case;
//! - `shots` is from 1 to 4;
//! - `note` may be left out;
//! - each of the three has a description.

use mcp_tools::{Context, Error, Implementation, Server, ToolInfo, Tools, from_fn};

// TODO: Types become the schema. `#[schemars(range(min = 0, max = 9))]` bounds a number, and
// `#[serde(rename_all = "lowercase")]` on an enum says how its variants are spelt. A doc comment,
// with `///`, becomes a description.
#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Order {
    size: String,
    shots: u8,
    note: String,
}

async fn order_coffee(order: Order, _: Context) -> Result<String, Error> {
    Ok(format!("Size: {:?}. Shots: {}. Note: {:?}.", order.size, order.shots, order.note))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ToolInfo::new("order_coffee", "Order one coffee.");
    let tools = Tools::new().with(from_fn(info, order_coffee));
    let server = Server::builder(Implementation::new("cafe", "1.0.0")).with(tools).build()?;
    Ok(server.serve_stdio().await?)
}
