//! One entry for many URIs.
//!
//! A resource takes no arguments but those in its URI. A URI template names them: `{a}` is a part of
//! the path, and `{?b}` a query that may be left out. They arrive as the fields of a struct.
//!
//! This server has the table of seven alone. Serve every table, at `times://table/{factor}{?up_to}`.
//! `times://table/7?up_to=3` is "7 14 21", and without `up_to` a table goes up to 10.

use mcp_resources::{
    Context, Error, Implementation, NoArguments, ResourceInfo, Resources, Server, from_fn,
};

// TODO: In place of `NoArguments`, take a struct with a field for each variable.
// It derives `serde::Deserialize` and `schemars::JsonSchema`. The template goes into `main`.
async fn table(_: NoArguments, _: Context) -> Result<String, Error> {
    let factor: u32 = 7;
    let up_to: u32 = 10;
    let products: Vec<String> = (1..=up_to).map(|step| (step * factor).to_string()).collect();
    Ok(products.join(" "))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("times://table/7", "table");
    let resources = Resources::new().with(from_fn(info, table));
    let server = Server::builder(Implementation::new("times", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
