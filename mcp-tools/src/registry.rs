//! The tools of a server.

use mcp_protocol::{CacheHint, tools::ToolListChanged};
use mcp_runtime::{BuildError, Catalog, Topic};

use crate::{Tool, entry::Entry};

/// What hosts add to every call, and the model cannot leave out: n8n, Gemini CLI and Cursor, in that order.
const ADDED_BY_HOSTS: [&str; 3] = ["toolCallId", "wait_for_previous", "random_string"];

/// The tools of a server. Clones share them, so keep one to change the list while serving.
#[derive(Debug, Clone)]
pub struct Tools {
    pub(crate) catalog: Catalog<Entry>,
    pub(crate) ignored_arguments: Vec<String>,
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
        self.catalog.insert(Entry::new(tool)?);
        Ok(())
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
