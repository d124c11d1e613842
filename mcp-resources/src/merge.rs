//! Serving the resources of several registries as one list.

use crate::{Resources, entry::Entry};

impl Resources {
    /// Adds the resources of `other`, and follows it as it changes.
    /// That includes a folder that `other` watches, and its [updates](Self::updated).
    ///
    /// A URI that both have fails the server's `build`. If `other` gets such a resource while serving, that one is left
    /// out, with a warning in the log. The list is [cached](Self::cache) as this registry says.
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        self.merge_with_prefix("", other)
    }

    /// Like [`merge`](Self::merge), with `prefix` before each name.
    ///
    /// The URIs stay as they are. Links in results and in contents repeat them, and would lead nowhere otherwise.
    #[must_use]
    pub fn merge_with_prefix(self, prefix: impl Into<String>, other: Self) -> Self {
        let prefix = prefix.into();
        let copy = move |entry: &Entry| entry.with_prefix(&prefix);
        let copy_template = copy.clone();
        let is_merged = self.catalog.merge(&other.catalog, move |entry| Ok(copy(entry)));
        if is_merged {
            self.templates.merge(&other.templates, copy_template);
            other.updates.forward_to(&self.updates);
            // The updates of whatever is merged into `other` pass through it.
            self.catalog.keep(other.updates);
        }
        self
    }
}
