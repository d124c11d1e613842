//! A fourth primitive.

use mcp_protocol::{Decider, Downgrade, Empty, Method, User};
use mcp_runtime::{Context, Error, Implementation, Mount, Primitive, Route, Server};
use serde_json::json;

const EXTENSION: &str = "com.example/snippets";

struct ListSnippets;

impl Method for ListSnippets {
    const NAME: &'static str = "snippets/list";
    type Decider = User;
    type Params = Empty;
    type Result = Names;
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Names {
    names: Vec<String>,
}

// This would take out what older revisions of the protocol lack. Here there is nothing.
impl Downgrade for Names {}

async fn list(_: Empty, _: Context) -> Result<Names, Error> {
    Ok(Names { names: vec!["bold".to_owned(), "quote".to_owned()] })
}

struct Snippets;

impl Primitive for Snippets {
    fn mount(self, mount: &mut Mount) {
        // An extension's settings are its own to choose. Ours say who decides.
        let settings = json!({ "decider": <ListSnippets as Method>::Decider::NAME });
        mount.extension(EXTENSION, settings);
        mount.route(Route::new(ListSnippets, list));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server =
        Server::builder(Implementation::new("snippets", "1.0.0")).with(Snippets).build()?;
    Ok(server.serve_stdio().await?)
}
