//! Tell hosts of a change.

use std::sync::{Arc, Mutex};

use mcp_protocol::{Empty, Method, Notification, User, subscriptions::Change};
use mcp_runtime::{Context, Error, Implementation, Mount, Primitive, Reply, Route, Server, Topic};
use serde_json::json;

struct SnippetsChanged;

impl Notification for SnippetsChanged {
    const NAME: &'static str = "notifications/snippets/list_changed";
    type Params = Empty;
}

impl Change for SnippetsChanged {
    /// What a host asks for when it subscribes.
    const FILTER: &'static str = "snippetsListChanged";
}

struct SaveSnippet;

impl Method for SaveSnippet {
    const NAME: &'static str = "snippets/save";
    type Decider = User;
    type Params = Snippet;
    type Result = Empty;
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Snippet {
    name: String,
    pattern: String,
}

struct Snippets {
    saved: Mutex<Vec<Snippet>>,
    changed: Topic,
}

async fn save(snippets: Arc<Snippets>, snippet: Snippet, _: Context) -> Result<Reply, Error> {
    snippets.saved.lock()?.push(snippet);
    snippets.changed.notify();
    Ok(Reply::new(Empty {}))
}

impl Primitive for Snippets {
    fn mount(self, mount: &mut Mount) {
        mount.extension("com.example/snippets", json!({ "listChanged": true }));
        mount.topic(&self.changed);
        mount.route(Route::with_state(SaveSnippet, &Arc::new(self), save));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let snippets = Snippets { saved: Mutex::default(), changed: Topic::new(SnippetsChanged) };
    let server =
        Server::builder(Implementation::new("snippets", "1.0.0")).with(snippets).build()?;
    Ok(server.serve_stdio().await?)
}
