//! A method of your own.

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

struct ExpandSnippet;

impl Method for ExpandSnippet {
    const NAME: &'static str = "snippets/expand";
    type Decider = User;
    type Params = Choice;
    type Result = Expanded;
}

#[derive(Serialize, Deserialize)]
struct Choice {
    name: String,
    selection: String,
}

#[derive(Serialize, Deserialize)]
struct Expanded {
    text: String,
}

impl Downgrade for Expanded {}

async fn expand(choice: Choice, _: Context) -> Result<Expanded, Error> {
    let Some((_, pattern)) = SNIPPETS.into_iter().find(|(name, _)| *name == choice.name) else {
        let names = SNIPPETS.map(|(name, _)| name).join(", ");
        return Err(Error::not_found(format!("There is no such snippet. There are: {names}.")));
    };
    Ok(Expanded { text: pattern.replace('@', &choice.selection) })
}

struct Snippets;

impl Primitive for Snippets {
    fn mount(self, mount: &mut Mount) {
        mount.extension("com.example/snippets", json!({}));
        mount.route(Route::new(ListSnippets, list));
        mount.route(Route::new(ExpandSnippet, expand));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let server =
        Server::builder(Implementation::new("snippets", "1.0.0")).with(Snippets).build()?;
    Ok(server.serve_stdio().await?)
}
