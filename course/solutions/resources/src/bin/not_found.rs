//! A resource that is not there.

use mcp_resources::{Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn};

const DIRECTORY: [(&str, &str); 3] = [("kitchen", "201"), ("reception", "100"), ("sales", "340")];

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Entry {
    name: String,
}

async fn extension(entry: Entry, _: Context) -> Result<String, Error> {
    let found = DIRECTORY.into_iter().find(|(name, _)| *name == entry.name);
    let Some((_, number)) = found else {
        return Err(Error::not_found("The directory has no such name."));
    };
    Ok(format!("For {}, dial {number}.", entry.name))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("phones://directory/{name}", "extension");
    let resources = Resources::new().with(from_fn(info, extension));
    let server = Server::builder(Implementation::new("phones", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
