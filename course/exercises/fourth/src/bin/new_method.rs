//! A method of your own.
//!
//! A host can list the snippets. Add `snippets/expand`, by which the user applies one to some text:
//!
//!     --> {"name": "bold", "selection": "hi"}
//!     <-- {"text": "**hi**"}
//!
//! An unknown name is an `Error::not_found`, whose text lists the names that there are.

use mcp_protocol::{Downgrade, Empty, Method, User};
use mcp_runtime::{Context, Error, Implementation, Mount, Primitive, Route, Server};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Each name, and its pattern. The selection takes the place of `@`.
const SNIPPETS: [(&str, &str); 3] = [("bold", "**@**"), ("code", "`@`"), ("quote", "> @")];

struct ListSnippets;

impl Method for ListSnippets {
    const NAME: &'static str = "snippets/list";
    type Decider = User;
    type Params = Empty;
    type Result = Names;
}

#[derive(Serialize, Deserialize)]
struct Names {
    names: Vec<String>,
}

impl Downgrade for Names {}

async fn list(_: Empty, _: Context) -> Result<Names, Error> {
    Ok(Names { names: SNIPPETS.map(|(name, _)| name.to_owned()).to_vec() })
}

// TODO: Write the method's type, its parameters, its result and its handler. Then route it.

struct Snippets;

impl Primitive for Snippets {
    fn mount(self, mount: &mut Mount) {
        mount.extension("com.example/snippets", json!({}));
        mount.route(Route::new(ListSnippets, list));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server =
        Server::builder(Implementation::new("snippets", "1.0.0")).with(Snippets).build()?;
    Ok(server.serve_stdio().await?)
}
