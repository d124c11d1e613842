//! Which templates could fit a URI, without trying them all.

use std::collections::{BTreeSet, HashMap};

use super::template::Template;

/// Templates by the text that they start with.
#[derive(Debug, Default)]
pub(crate) struct Router {
    /// Under each prefix, its templates with their amount of fixed text, most first.
    by_prefix: HashMap<String, Vec<(usize, String)>>,
    prefix_lengths: BTreeSet<usize>,
}

impl Router {
    pub(crate) fn add(&mut self, key: &str, template: &Template) {
        self.prefix_lengths.insert(template.prefix.len());
        let siblings = self.by_prefix.entry(template.prefix.clone()).or_default();
        if siblings.iter().all(|(_, known)| known != key) {
            let place = siblings.partition_point(|(fixed_len, _)| *fixed_len >= template.fixed_len);
            siblings.insert(place, (template.fixed_len, key.to_owned()));
        }
    }

    pub(crate) fn remove(&mut self, key: &str) {
        let prefix = super::uri::normalize(key.split('{').next().unwrap_or_default());
        if let Some(siblings) = self.by_prefix.get_mut(&*prefix) {
            siblings.retain(|(_, known)| known != key);
            if siblings.is_empty() {
                self.by_prefix.remove(&*prefix);
            }
        }
    }

    /// The templates that `uri` starts like, the most specific first.
    pub(crate) fn candidates<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = &'a str> {
        let prefixes =
            self.prefix_lengths.range(..=uri.len()).rev().filter_map(|len| uri.get(..*len));
        prefixes
            .filter_map(|prefix| self.by_prefix.get(prefix))
            .flatten()
            .map(|(_, key)| key.as_str())
    }
}
