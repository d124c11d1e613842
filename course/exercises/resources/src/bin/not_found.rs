//! A resource that is not there.
//!
//! Whatever a read returns, the application puts before the model as fact. This directory has had a
//! model tell a caller to dial "unknown". No model has asked for the read, so none could try again:
//! a resource's failure is a protocol error, for the application to deal with.
//!
//! Fail with `Error::not_found(…)` for a name that is not in the directory.

use mcp_resources::{Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn};

const DIRECTORY: [(&str, &str); 3] = [("kitchen", "201"), ("reception", "100"), ("sales", "340")];

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Entry {
    name: String,
}

async fn extension(entry: Entry, _: Context) -> Result<String, Error> {
    let found = DIRECTORY.into_iter().find(|(name, _)| *name == entry.name);
    // TODO: What if there is none?
    let number = found.map_or("unknown", |(_, number)| number);
    Ok(format!("For {}, dial {number}.", entry.name))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("phones://directory/{name}", "extension");
    let resources = Resources::new().with(from_fn(info, extension));
    let server = Server::builder(Implementation::new("phones", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
