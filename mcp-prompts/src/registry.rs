//! The prompts of a server.

use mcp_protocol::{CacheHint, prompts::PromptListChanged};
use mcp_runtime::{BuildError, Catalog, Topic};

use crate::{Prompt, entry::Entry};

/// The prompts of a server. Clones share them, so keep one to change the list while serving.
#[derive(Debug, Clone)]
pub struct Prompts {
    pub(crate) catalog: Catalog<Entry>,
}

impl Prompts {
    /// No prompts yet.
    pub fn new() -> Self {
        Self { catalog: Catalog::new(Topic::new(PromptListChanged)) }
    }

    /// Adds a prompt before serving. A mistake in it, or a second one of its name, fails the server's `build`.
    #[must_use]
    pub fn with(self, prompt: impl Prompt) -> Self {
        self.catalog.declare(Entry::new(prompt));
        self
    }

    /// Lets clients cache the list.
    #[must_use]
    pub fn cache(self, hint: CacheHint) -> Self {
        self.catalog.cache(hint);
        self
    }

    /// Adds or replaces a prompt while serving, and tells clients.
    pub fn insert(&self, prompt: impl Prompt) -> Result<(), BuildError> {
        self.catalog.insert(Entry::new(prompt)?);
        Ok(())
    }

    /// Removes a prompt and tells clients, if it was there.
    pub fn remove(&self, name: &str) -> bool {
        self.catalog.remove(name)
    }
}

impl Default for Prompts {
    fn default() -> Self {
        Self::new()
    }
}
