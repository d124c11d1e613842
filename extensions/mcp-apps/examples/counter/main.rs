//! A counter with a view. The model may show it, and only a click in the view adds to it.
//!
//! It serves stdio, or with `--http` a free port on loopback, whose URL it prints.

use std::sync::atomic::{AtomicU64, Ordering};

use mcp_apps::{Apps, View};
use mcp_resources::Resources;
use mcp_runtime::http::{Endpoint, shutdown_signal};
use mcp_tools::{
    Context, Error, Implementation, NoArguments, Server, Structured, ToolInfo, Tools, from_fn,
};
use schemars::JsonSchema;
use serde::Serialize;
use tokio::net::TcpListener;

const VIEW_URI: &str = "ui://counter/view";
const HTML: &str = concat!(
    include_str!("view.html"),
    "<script type=\"module\">",
    include_str!("view.js"),
    "</script>",
);

static COUNT: AtomicU64 = AtomicU64::new(0);

#[derive(Serialize, JsonSchema)]
struct Counter {
    count: u64,
}

async fn show_counter(_: NoArguments, _: Context) -> Result<Structured<Counter>, Error> {
    Ok(Structured(Counter { count: COUNT.load(Ordering::Relaxed) }))
}

async fn add_one(_: NoArguments, _: Context) -> Result<Structured<Counter>, Error> {
    let before = COUNT.fetch_add(1, Ordering::Relaxed);
    Ok(Structured(Counter { count: before + 1 }))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let show = from_fn(ToolInfo::new("show_counter", "Show the counter."), show_counter);
    let add = from_fn(ToolInfo::new("add_one", "Add one to the counter."), add_one);
    let view = View::new(VIEW_URI, "Counter", HTML).with_bridge().prefers_border(true);

    let server = Server::builder(Implementation::new("counter", "1.0.0"))
        .with(Tools::new().with(show).with(add))
        .with(Resources::new().with(view))
        .with(Apps::new().tool("show_counter", VIEW_URI).view_only_tool("add_one"))
        .build()?;

    if std::env::args().any(|argument| argument == "--http") {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        println!("http://{}/mcp", listener.local_addr()?);
        Endpoint::builder(server).build().serve(listener, shutdown_signal()?).await;
    } else {
        server.serve_stdio().await?;
    }
    Ok(())
}
