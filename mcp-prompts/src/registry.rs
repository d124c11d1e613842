//! The prompts of a server, and how they mount on it.

use mcp_protocol::{
    CacheHint,
    completion::Reference,
    prompts::{GetPrompt, ListPrompts, PromptListChanged},
};
use mcp_runtime::{BuildError, Catalog, Error, Mount, Primitive, Route, Topic};
use serde_json::json;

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
        Entry::new(prompt).map(|entry| self.catalog.insert(entry))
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

impl Primitive for Prompts {
    fn mount(self, mount: &mut Mount) {
        mount.capability("prompts", json!({ "listChanged": true }));
        self.catalog.mount(ListPrompts, mount);

        let catalog = self.catalog.clone();
        mount.route(Route::raw(GetPrompt, move |params, cx| {
            let name = params
                .text("name")
                .ok_or_else(|| Error::invalid_argument("`name` must name a prompt."))?;
            Ok(catalog.find(&name, cx.caller().identity())?.get(params.get("arguments"), cx))
        }));
        mount.completion(Reference::PROMPT, move |typing, cx| {
            let name = typing.reference.name.as_deref().unwrap_or_default();
            let entry = self.catalog.find(name, cx.caller().identity());
            async move { entry?.complete(typing, cx).await }
        });
    }
}
