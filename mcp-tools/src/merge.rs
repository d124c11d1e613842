//! Serving the tools of several registries as one list.

use crate::Tools;

impl Tools {
    /// Adds the tools of `other`, and follows it as it changes.
    /// The arguments that `other` [ignores](Self::ignore_argument) are then ignored for every tool.
    ///
    /// A name that both have fails the server's `build`. If `other` gets such a tool while serving, that one is left
    /// out, with a warning in the log. The list is [cached](Self::cache) as this registry says.
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        self.merge_with_prefix("", other)
    }

    /// Like [`merge`](Self::merge), with `prefix` before each name: `git_` makes `git_log` of `log`.
    #[must_use]
    pub fn merge_with_prefix(mut self, prefix: impl Into<String>, other: Self) -> Self {
        let prefix = prefix.into();
        self.catalog.merge(&other.catalog, move |entry| entry.with_prefix(&prefix));
        self.ignored_arguments.extend(other.ignored_arguments);
        self
    }
}
