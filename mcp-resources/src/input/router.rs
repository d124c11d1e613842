//! Which templates could fit a URI, without trying them all.
//!
//! A template is filed under the text that it starts with, and under one later piece of its fixed text: its
//! mark. A URI is tried only against templates whose start and mark it has.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use super::template::Template;

#[derive(Debug, Default)]
pub(crate) struct Router {
    by_prefix: Index<Index<Vec<Route>>>,
    /// Each template's prefix and mark.
    filed: HashMap<String, (String, String)>,
    added: u64,
}

/// They are tried in the order of these fields.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    fixed_len: Reverse<usize>,
    prefix_len: Reverse<usize>,
    added: u64,
    key: String,
}

/// Values under texts, found by what another text starts with.
#[derive(Debug, Default)]
struct Index<T> {
    values: HashMap<String, T>,
    lengths: BTreeSet<usize>,
}

impl Router {
    pub(crate) fn add(&mut self, key: &str, template: &Template) {
        if self.filed.contains_key(key) {
            return;
        }
        let by_mark = self.by_prefix.entry(&template.prefix);
        let rarest =
            template.later_texts.iter().min_by_key(|it| by_mark.values.get(*it).map(Vec::len));
        let mark = rarest.cloned().unwrap_or_default();
        self.added += 1;
        by_mark.entry(&mark).push(Route {
            fixed_len: Reverse(template.fixed_len()),
            prefix_len: Reverse(template.prefix.len()),
            added: self.added,
            key: key.to_owned(),
        });
        self.filed.insert(key.to_owned(), (template.prefix.clone(), mark));
    }

    pub(crate) fn remove(&mut self, key: &str) {
        let Some((prefix, mark)) = self.filed.remove(key) else { return };
        let by_mark = self.by_prefix.entry(&prefix);
        by_mark.entry(&mark).retain(|route| route.key != key);
        if by_mark.entry(&mark).is_empty() {
            by_mark.values.remove(&mark);
        }
        if by_mark.values.is_empty() {
            self.by_prefix.values.remove(&prefix);
        }
    }

    /// The templates that may fit `uri`, the one with the most fixed text first.
    pub(crate) fn candidates<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = &'a str> {
        let mut routes: Vec<&Route> = Vec::new();
        for (prefix, by_mark) in self.by_prefix.starting(uri) {
            let rest = &uri[prefix.len()..];
            let tails = (0..=rest.len()).filter_map(|at| rest.get(at..));
            let marks: BTreeMap<_, _> = tails.flat_map(|tail| by_mark.starting(tail)).collect();
            routes.extend(marks.into_values().flatten());
        }
        routes.sort_unstable();
        routes.into_iter().map(|route| route.key.as_str())
    }
}

impl<T: Default> Index<T> {
    fn entry(&mut self, text: &str) -> &mut T {
        self.lengths.insert(text.len());
        self.values.entry(text.to_owned()).or_default()
    }

    /// The entries that `text` starts with, the longest first.
    fn starting<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, &'a T)> {
        let starts =
            self.lengths.range(..=text.len()).rev().filter_map(|length| text.get(..*length));
        starts.filter_map(|start| Some((start, self.values.get(start)?)))
    }
}
