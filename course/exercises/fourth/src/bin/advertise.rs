//! A fourth primitive.
//!
//! Tools, resources and prompts are ordinary crates on `mcp-runtime`, and yours can be one too. Here it
//! is snippets: bits of text that a person picks from a menu, to put into their own message.
//!
//! A primitive is some methods, each a type that names its decider, and a `mount` that tells the server
//! of them. Name the right decider, and finish `mount` with these two:
//!
//!     mount.extension(id, settings);               // Hosts use only what is advertised.
//!     mount.route(Route::new(TheMethod, handler));

use mcp_protocol::{Application, Decider, Downgrade, Empty, Method, Model, User};
use mcp_runtime::{Context, Error, Implementation, Mount, Primitive, Route, Server};
use serde_json::json;

const EXTENSION: &str = "com.example/snippets";

struct ListSnippets;

impl Method for ListSnippets {
    const NAME: &'static str = "snippets/list";
    // TODO: Who decides on a snippet?
    type Decider = Model;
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
        // TODO: Advertise the extension, and serve its method.
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server =
        Server::builder(Implementation::new("snippets", "1.0.0")).with(Snippets).build()?;
    Ok(server.serve_stdio().await?)
}
