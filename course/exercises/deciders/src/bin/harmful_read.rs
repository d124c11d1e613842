//! A read that does harm.
//!
//! Orders keep getting cancelled, and nobody has asked for it. Cancelling is a resource here, and an
//! application reads resources whenever it likes: for a preview, to fill a cache, or twice over.
//!
//! Make `cancel_order` the primitive that it should be, with the argument `id`. Looking at an order
//! changes nothing, so that stays as it is.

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

    // TODO: Who should decide on this?
    let info = ResourceInfo::new("shop://orders/{id}/cancel", "cancel_order");
    let cancel = mcp_resources::from_fn_with_state(info, cancelled, cancel);

    let resources = Resources::new().with(show).with(cancel);
    let tools = Tools::new();
    let server = Server::builder(Implementation::new("shop", "1.0.0"))
        .with(resources)
        .with(tools)
        .build()?;
    Ok(server.serve_stdio().await?)
}
