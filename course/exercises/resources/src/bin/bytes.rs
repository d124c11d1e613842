//! A resource that is not text.
//!
//! JSON holds only text, so bytes travel as base64, in a `blob`. A handler that returns a `Vec<u8>`
//! gets that. This one forces a picture into a `String`, which ruins each light shade.
//!
//! Serve the picture's bytes as they are, with the MIME type `image/x-portable-graymap`.

use mcp_resources::{Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Grey {
    /// From 0 for black to 255 for white.
    shade: u8,
}

// TODO: Return the picture itself.
async fn swatch(grey: Grey, _: Context) -> Result<String, Error> {
    // A header, and then one pixel.
    let mut picture = b"P5 1 1 255 ".to_vec();
    picture.push(grey.shade);
    Ok(String::from_utf8_lossy(&picture).into_owned())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let info = ResourceInfo::new("paint://grey/{shade}", "swatch").mime_type("text/plain");
    let resources = Resources::new().with(from_fn(info, swatch));
    let server = Server::builder(Implementation::new("paint", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
