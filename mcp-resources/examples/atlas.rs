//! A server of resources alone: a pocket atlas. `cargo xtask study resources` walks through it.

use mcp_resources::{
    CompleteParams, Context, Error, Implementation, NoArguments, Resource, ResourceInfo, Resources,
    Server, async_trait, from_fn,
};
use schemars::JsonSchema;
use serde::Deserialize;

const PEAKS: [(&str, u32); 3] = [("Matterhorn", 4478), ("Mont Blanc", 4806), ("Triglav", 2864)];

/// A template: one entry for a whole family of URIs. Its variables arrive typed.
struct Peak;

#[derive(Deserialize, JsonSchema)]
struct Address {
    name: String,
    feet: Option<bool>,
}

#[async_trait]
impl Resource for Peak {
    type Args = Address;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("atlas://peaks/{name}{?feet}", "peak").mime_type("text/plain")
    }

    async fn read(&self, address: Address, _: Context) -> Result<String, Error> {
        let Some((name, metres)) = PEAKS.into_iter().find(|(name, _)| *name == address.name) else {
            return Err(Error::not_found("No such peak. They are listed at atlas://index."));
        };
        Ok(match address.feet {
            Some(true) => format!("{name}: {:.0} ft", f64::from(metres) / 0.3048),
            _ => format!("{name}: {metres} m"),
        })
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(match typing.argument.name.as_str() {
            "name" => typing.matching(PEAKS.map(|(name, _)| name)),
            _ => typing.matching(["true", "false"]),
        })
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Two fixed URIs: one of text, and one of bytes, a picture two pixels wide.
    let index = ResourceInfo::new("atlas://index", "index").mime_type("text/plain");
    let index =
        from_fn(index, |_: NoArguments, _| async { Ok(PEAKS.map(|(name, _)| name).join(", ")) });
    let map = ResourceInfo::new("atlas://map", "map").mime_type("image/x-portable-graymap");
    let map = from_fn(map, |_: NoArguments, _| async { Ok(b"P5 2 1 255 \x00\xff".to_vec()) });

    let resources = Resources::new().with(index).with(map).with(Peak);
    let server = Server::builder(Implementation::new("atlas", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
