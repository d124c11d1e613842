//! Which templates could fit a URI, without trying them all.
//!
//! A template is indexed by its prefix, the text that it starts with, and by an infix: one later piece of its fixed
//! text. A URI is tried only against templates whose prefix and infix it has.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap},
};

use crate::input::template::Template;

#[derive(Debug, Default)]
pub(super) struct Router {
    by_prefix: PrefixMap<PrefixMap<Vec<Candidate>>>,
    /// Each template's prefix and infix.
    indexed: HashMap<String, (String, String)>,
    /// How many were ever added. Of two that are as specific, the earlier wins.
    added: u64,
}

/// They are tried in the order of these fields.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    fixed_len: Reverse<usize>,
    prefix_len: Reverse<usize>,
    added: u64,
    key: String,
}

/// Values under texts, found by what another text starts with.
#[derive(Debug, Default)]
struct PrefixMap<T> {
    values: HashMap<String, T>,
    lengths: BTreeSet<usize>,
}

impl Router {
    pub(super) fn add(&mut self, key: &str, template: &Template) {
        if self.indexed.contains_key(key) {
            return;
        }
        let by_infix = self.by_prefix.entry(&template.prefix);
        let times_used = |text: &&String| by_infix.values.get(*text).map(Vec::len);
        let rarest = template.later_texts.iter().min_by_key(times_used);
        let infix = rarest.cloned().unwrap_or_default();
        self.added += 1;
        by_infix.entry(&infix).push(Candidate {
            fixed_len: Reverse(template.fixed_len()),
            prefix_len: Reverse(template.prefix.len()),
            added: self.added,
            key: key.to_owned(),
        });
        self.indexed.insert(key.to_owned(), (template.prefix.clone(), infix));
    }

    pub(super) fn remove(&mut self, key: &str) {
        let Some((prefix, infix)) = self.indexed.remove(key) else { return };
        let by_infix = self.by_prefix.entry(&prefix);
        by_infix.entry(&infix).retain(|candidate| candidate.key != key);
        if by_infix.entry(&infix).is_empty() {
            by_infix.values.remove(&infix);
        }
        if by_infix.values.is_empty() {
            self.by_prefix.values.remove(&prefix);
        }
    }

    /// The templates that may fit `uri`, the one with the most fixed text first.
    pub(super) fn candidates<'a>(&'a self, uri: &'a str) -> impl Iterator<Item = &'a str> {
        let mut candidates: Vec<&Candidate> = Vec::new();
        for (prefix, by_infix) in self.by_prefix.prefixes_of(uri) {
            let rest = &uri[prefix.len()..];
            let tails = (0..=rest.len()).filter_map(|at| rest.get(at..));
            let infixes: BTreeMap<_, _> =
                tails.flat_map(|tail| by_infix.prefixes_of(tail)).collect();
            candidates.extend(infixes.into_values().flatten());
        }
        candidates.sort_unstable();
        candidates.into_iter().map(|candidate| candidate.key.as_str())
    }
}

impl<T: Default> PrefixMap<T> {
    fn entry(&mut self, text: &str) -> &mut T {
        self.lengths.insert(text.len());
        self.values.entry(text.to_owned()).or_default()
    }

    /// The entries that `text` starts with, the longest first.
    fn prefixes_of<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a str, &'a T)> {
        let starts =
            self.lengths.range(..=text.len()).rev().filter_map(|length| text.get(..*length));
        starts.filter_map(|start| Some((start, self.values.get(start)?)))
    }
}
