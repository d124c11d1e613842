//! The resources of a server, and finding the one at a URI.

mod router;
mod subscriptions;
mod templates;
mod updates;

use std::{collections::HashSet, sync::Arc};

use mcp_protocol::{CacheHint, JsonObject, resources::ResourceListChanged};
use mcp_runtime::{BuildError, Catalog, Error, Identity, Listed, Quoted, Topic, log};
use parking_lot::Mutex;

use self::{templates::Templates, updates::Updates};
use crate::{
    Resource,
    entry::{Entry, Match},
    input::uri::{MAX_URI_BYTES, normalize},
};

/// The resources of a server. Clones share them, so keep one to change the list while serving.
#[derive(Debug, Clone)]
pub struct Resources {
    /// Those that have a fixed URI.
    pub(crate) catalog: Catalog<Entry>,
    pub(crate) templates: Templates,
    pub(crate) updates: Arc<Updates>,
    /// The URIs of those that were found, as in a folder, and not declared.
    found: Arc<Mutex<HashSet<String>>>,
}

impl Resources {
    /// No resources yet.
    pub fn new() -> Self {
        let list_changed = Topic::new(ResourceListChanged);
        Self {
            catalog: Catalog::new(list_changed.clone()),
            templates: Templates::new(list_changed),
            updates: Arc::new(Updates::new()),
            found: Arc::default(),
        }
    }

    /// Adds a resource before serving. A mistake in it, or a second one at its URI, fails the server's `build`.
    #[must_use]
    pub fn with(self, resource: impl Resource) -> Self {
        let entry = Entry::new(resource);
        if let Ok(entry) = &entry {
            let was_found = self.remove_found(entry.key());
            if was_found {
                warn_of_clash(entry.key());
            }
        }
        match entry {
            Ok(entry) if entry.is_template() => self.templates.declare(entry),
            entry => self.catalog.declare(entry),
        }
        self
    }

    /// The resource at `uri`. A fixed URI comes first, and then the most specific template.
    pub(crate) fn find(&self, uri: &str, identity: &Identity) -> Result<Match, Error> {
        if uri.len() > MAX_URI_BYTES {
            let message = format!("The URI is longer than the limit of {MAX_URI_BYTES} bytes.");
            return Err(Error::invalid_argument(message));
        }
        if let Some(entry) = self.find_fixed(uri, identity) {
            return Ok(Match { entry, variables: JsonObject::new() });
        }
        if let Some(matched) = self.templates.find(&normalize(uri), identity) {
            return Ok(matched);
        }
        Err(Error::not_found(format!(
            "No resource at {}. See `resources/list` and `resources/templates/list`.",
            Quoted(uri)
        )))
    }

    pub(crate) fn find_fixed(&self, uri: &str, identity: &Identity) -> Option<Arc<Entry>> {
        self.catalog.get(&normalize(uri), identity)
    }

    /// Lets clients cache the lists.
    #[must_use]
    pub fn cache(self, hint: CacheHint) -> Self {
        self.catalog.cache(hint);
        self.templates.catalog.cache(hint);
        self
    }

    /// Adds or replaces a resource while serving, and tells clients.
    pub fn insert(&self, resource: impl Resource) -> Result<(), BuildError> {
        let entry = Entry::new(resource)?;
        let mut found = self.found.lock();
        found.remove(entry.key());
        self.insert_entry(entry);
        Ok(())
    }

    /// Like [`insert`](Self::insert), for a resource that was found somewhere, such as a file in a folder.
    ///
    /// One that is declared at the same URI, before or after, stays in its place, with a warning in the log.
    pub fn insert_found(&self, resource: impl Resource) -> Result<(), BuildError> {
        let entry = Entry::new(resource)?;
        let uri = entry.key();
        let mut found = self.found.lock();
        let is_taken = self.catalog.contains(uri) || self.templates.catalog.contains(uri);
        if is_taken && !found.contains(uri) {
            warn_of_clash(uri);
            return Ok(());
        }
        found.insert(uri.to_owned());
        self.insert_entry(entry);
        Ok(())
    }

    /// Removes a resource or a template and tells clients, if it was there.
    pub fn remove(&self, uri: &str) -> bool {
        self.remove_found(&normalize(uri)) || self.remove_entry(uri)
    }

    /// Removes the resource at `uri` if it was found, and not declared.
    pub(crate) fn remove_found(&self, uri: &str) -> bool {
        let mut found = self.found.lock();
        found.remove(uri) && self.remove_entry(uri)
    }

    #[cfg(feature = "folder")]
    pub(crate) fn without_keeping(&self) -> Self {
        Self { catalog: self.catalog.without_keeping(), ..self.clone() }
    }

    fn insert_entry(&self, entry: Entry) {
        if entry.is_template() {
            self.templates.insert(entry);
        } else {
            self.catalog.insert(entry);
        }
    }

    fn remove_entry(&self, uri: &str) -> bool {
        self.templates.remove(uri) || self.catalog.remove(&normalize(uri))
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self::new()
    }
}

fn warn_of_clash(uri: &str) {
    log::warn(format_args!(
        "a resource is declared at {uri}, so the file with that URI is not served"
    ));
}
