//! One entry for many URIs.

use mcp_resources::{Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Table {
    factor: u16,
    up_to: Option<u8>,
}

async fn table(table: Table, _: Context) -> Result<String, Error> {
    let factor = u32::from(table.factor);
    let up_to = u32::from(table.up_to.unwrap_or(10));
    let products: Vec<String> = (1..=up_to).map(|step| (step * factor).to_string()).collect();
    Ok(products.join(" "))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("times://table/{factor}{?up_to}", "table");
    let resources = Resources::new().with(from_fn(info, table));
    let server = Server::builder(Implementation::new("times", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
