//! A shop with a cart: one tool of each visibility, and a view.

use mcp_apps::{Apps, EXTENSION, MIME_TYPE, View};
use mcp_protocol::Revision;
use mcp_resources::Resources;
use mcp_runtime::{BuildError, testing::Client};
use mcp_tools::{
    Context, Error, Identity, Implementation, NoArguments, Server, Tool, ToolInfo, Tools,
    async_trait, from_fn,
};
use serde_json::{Value, json};

pub const CART: &str = "ui://shop/cart";

/// The revisions that can take the extension.
pub const REVISIONS: [Revision; 3] =
    [Revision::V2025_06_18, Revision::V2025_11_25, Revision::V2026_07_28];

pub fn tool(info: ToolInfo) -> impl Tool {
    from_fn(info, async |_: NoArguments, _| Ok("done"))
}

/// A tool that exists only for those who have signed in.
struct RedeemPoints;

#[async_trait]
impl Tool for RedeemPoints {
    type Args = NoArguments;
    type Output = &'static str;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("redeem_points", "")
    }

    async fn call(&self, _: NoArguments, _: Context) -> Result<&'static str, Error> {
        Ok("redeemed")
    }

    fn allows(&self, identity: &Identity) -> bool {
        identity.subject().is_some()
    }
}

pub fn tools() -> Tools {
    let mut tools = Tools::new();
    for name in ["show_cart", "remove_item", "pay", "search"] {
        tools = tools.with(tool(ToolInfo::new(name, "")));
    }
    tools.with(RedeemPoints)
}

pub fn cart() -> View {
    View::new(CART, "Cart", "<!doctype html><title>Cart</title>")
}

pub fn resources() -> Resources {
    Resources::new().with(cart())
}

pub fn apps() -> Apps {
    Apps::new()
        .tool("show_cart", CART)
        .view_only_tool("remove_item")
        .view_only_tool("redeem_points")
        .model_only_tool("pay")
}

/// `apps` comes first, so it finds what is mounted after it. Each tool has a page of its own.
pub fn build(tools: Tools, resources: Resources, apps: Apps) -> Result<Server, BuildError> {
    Server::builder(Implementation::new("shop", "1"))
        .limits(|limits| limits.page_size = 1)
        .with(apps)
        .with(tools)
        .with(resources)
        .build()
}

pub fn shop() -> Server {
    build(tools(), resources(), apps()).unwrap()
}

pub fn with_views() -> Value {
    json!({ "extensions": { EXTENSION: { "mimeTypes": [MIME_TYPE] } } })
}

pub async fn connect(server: &Server, revision: Revision, capabilities: Value) -> Client {
    let mut client = Client::open(server, Identity::default());
    client.introduce(revision, capabilities).await;
    client
}

/// The `_meta` of each tool on every page, by the tool's name.
pub async fn listed(client: &mut Client) -> Value {
    let mut by_name = json!({});
    let mut params = json!({});
    loop {
        let page = client.result("tools/list", params).await;
        for tool in page["tools"].as_array().unwrap() {
            by_name[tool["name"].as_str().unwrap()] = tool["_meta"].clone();
        }
        let Some(cursor) = page.get("nextCursor") else { return by_name };
        params = json!({ "cursor": cursor });
    }
}
