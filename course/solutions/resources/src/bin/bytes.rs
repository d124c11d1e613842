//! A resource that is not text.

use mcp_resources::{Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Grey {
    /// From 0 for black to 255 for white.
    shade: u8,
}

async fn swatch(grey: Grey, _: Context) -> Result<Vec<u8>, Error> {
    // A header, and then one pixel.
    let mut picture = b"P5 1 1 255 ".to_vec();
    picture.push(grey.shade);
    Ok(picture)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("paint://grey/{shade}", "swatch");
    let info = info.mime_type("image/x-portable-graymap");
    let resources = Resources::new().with(from_fn(info, swatch));
    let server = Server::builder(Implementation::new("paint", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
