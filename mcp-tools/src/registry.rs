//! The tools of a server, and how they mount on it.

use mcp_protocol::{
    CacheHint,
    tools::{CallTool, ListTools, ToolListChanged},
};
use mcp_runtime::{BuildError, Catalog, Error, Mount, Primitive, Route, Topic};
use serde_json::json;

use crate::{
    Tool,
    entry::Entry,
    input::{ADDED_BY_HOSTS, Arguments},
};

/// The tools of a server. Clones share them, so keep one to change the list while serving.
#[derive(Debug, Clone)]
pub struct Tools {
    catalog: Catalog<Entry>,
    ignored_arguments: Vec<String>,
}

impl Tools {
    /// No tools yet.
    pub fn new() -> Self {
        Self {
            catalog: Catalog::new(Topic::new(ToolListChanged)),
            ignored_arguments: ADDED_BY_HOSTS.map(String::from).into(),
        }
    }

    /// Adds a tool before serving. A mistake in it, or a second one of its name, fails the server's `build`.
    #[must_use]
    pub fn with(self, tool: impl Tool) -> Self {
        self.catalog.declare(Entry::new(tool));
        self
    }

    /// Drops the argument `name` from calls of every tool that does not declare it, for a host that adds it to all.
    ///
    /// `toolCallId`, `wait_for_previous` and `random_string` are dropped already. Say this before mounting.
    #[must_use]
    pub fn ignore_argument(mut self, name: impl Into<String>) -> Self {
        self.ignored_arguments.push(name.into());
        self
    }

    /// Lets clients cache the list.
    #[must_use]
    pub fn cache(self, hint: CacheHint) -> Self {
        self.catalog.cache(hint);
        self
    }

    /// Adds or replaces a tool while serving, and tells clients.
    pub fn insert(&self, tool: impl Tool) -> Result<(), BuildError> {
        Entry::new(tool).map(|entry| self.catalog.insert(entry))
    }

    /// Removes a tool and tells clients, if it was there.
    pub fn remove(&self, name: &str) -> bool {
        self.catalog.remove(name)
    }
}

impl Default for Tools {
    fn default() -> Self {
        Self::new()
    }
}

impl Primitive for Tools {
    fn mount(self, mount: &mut Mount) {
        mount.capability("tools", json!({ "listChanged": true }));
        self.catalog.mount(ListTools, mount);

        let catalog = self.catalog.clone();
        let ignored = self.ignored_arguments;
        let call = Route::raw(CallTool, move |params, cx| {
            let name = params
                .text("name")
                .ok_or_else(|| Error::invalid_argument("`name` must name a tool."))?;
            let tool = catalog.find(&name, cx.caller().identity())?;
            Ok(tool.call(Arguments { sent: params.get("arguments"), ignored: &ignored }, cx))
        });
        mount.route(call.mirror(move |params, identity| {
            let entry = params.text("name").and_then(|name| self.catalog.get(&name, identity));
            entry.map(|entry| entry.input.mirrored(params.get("arguments"))).unwrap_or_default()
        }));
    }
}
