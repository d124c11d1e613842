//! A schema that says what the tool takes.

use mcp_tools::{Context, Error, Implementation, Server, ToolInfo, Tools, from_fn};

#[derive(Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Size {
    Small,
    Medium,
    Large,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Order {
    /// The size of the cup.
    size: Size,
    /// How many shots of espresso.
    #[schemars(range(min = 1, max = 4))]
    shots: u8,
    /// A wish for the barista, if the customer has one.
    note: Option<String>,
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
