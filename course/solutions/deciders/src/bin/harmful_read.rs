//! A read that does harm.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use mcp_resources::{ResourceInfo, Resources};
use mcp_tools::{Context, Error, Implementation, Server, ToolInfo, Tools};

/// The ids of the orders that are cancelled. All handlers share it.
type Cancelled = Arc<Mutex<BTreeSet<u32>>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Order {
    /// The order's number.
    id: u32,
}

async fn show(cancelled: Cancelled, order: Order, _: Context) -> Result<String, Error> {
    let is_cancelled = cancelled.lock()?.contains(&order.id);
    let status = if is_cancelled { "cancelled" } else { "on its way" };
    Ok(format!("Order {} is {status}.", order.id))
}

async fn cancel(cancelled: Cancelled, order: Order, _: Context) -> Result<String, Error> {
    cancelled.lock()?.insert(order.id);
    Ok(format!("Cancelled order {}.", order.id))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cancelled = Cancelled::default();

    // `from_fn_with_state` is `from_fn` for a handler that takes some state first.
    let info = ResourceInfo::new("shop://orders/{id}", "order");
    let show = mcp_resources::from_fn_with_state(info, cancelled.clone(), show);

    let info = ToolInfo::new("cancel_order", "Cancel an order that has not arrived.");
    let cancel = mcp_tools::from_fn_with_state(info, cancelled, cancel);

    let resources = Resources::new().with(show);
    let tools = Tools::new().with(cancel);
    let server = Server::builder(Implementation::new("shop", "1.0.0"))
        .with(resources)
        .with(tools)
        .build()?;
    Ok(server.serve_stdio().await?)
}
