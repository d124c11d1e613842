//! Merging one catalog into another, which then follows its changes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use super::{
    Catalog, duplicate,
    follower::{Follower, Followers},
};
use crate::{BuildError, Listed, log, seam::page::ListItem};

impl<E: Listed> Catalog<E> {
    /// Adds a `copy` of each entry of `other`, and follows `other` as it changes. A copy may have another key.
    ///
    /// A mistake in `other` or in a copy fails the build, and so does a key that is taken. Once the server is
    /// built, such an entry is left out, with a warning in the log.
    ///
    /// It returns false, and fails the build, if `other` is this catalog or has this one merged into it.
    pub fn merge(
        &self,
        other: &Self,
        copy: impl Fn(&E) -> Result<E, BuildError> + Send + Sync + 'static,
    ) -> bool {
        if self.followers.lead_to(&other.followers) {
            let message = format!("a registry of {}s cannot be merged into itself", E::NOUN);
            self.add_mistake(BuildError::new(message));
            return false;
        }
        let merge: Arc<dyn Follower> = Arc::new(Merge {
            source: other.without_keeping(),
            target: self.without_keeping(),
            copy,
            copies: Mutex::default(),
        });
        // This comes first, so that no change is missed while the entries are copied.
        other.followers.add(&merge);

        let mistakes = other.state.read().mistakes.clone();
        for mistake in mistakes {
            merge.report(mistake);
        }
        for key in other.keys() {
            merge.update(&key);
        }
        self.keep(merge);
        self.keep(other.clone());
        true
    }

    fn keys(&self) -> Vec<String> {
        self.state.read().by_position.values().map(|item| item.entry.key().to_owned()).collect()
    }

    /// Whether it has this very entry, and not just one with the same key.
    fn holds(&self, entry: &Arc<E>) -> bool {
        self.entry(entry.key()).is_some_and(|held| Arc::ptr_eq(&held, entry))
    }
}

struct Merge<E, C> {
    source: Catalog<E>,
    target: Catalog<E>,
    copy: C,
    /// What was put into `target`, by its key in `source`.
    copies: Mutex<HashMap<String, Arc<E>>>,
}

impl<E, C> Follower for Merge<E, C>
where
    E: Listed,
    C: Fn(&E) -> Result<E, BuildError> + Send + Sync,
{
    fn update(&self, key: &str) {
        // The source is read under this lock, so of two changes at once the later one stays.
        let mut copies = self.copies.lock();
        // The target's owner may have put an entry of their own in the copy's place.
        let old_copy = copies.remove(key).filter(|copy| self.target.holds(copy));

        let Some(entry) = self.source.entry(key) else {
            if let Some(old_copy) = old_copy {
                self.target.remove(old_copy.key());
            }
            return;
        };
        match (self.copy)(&entry) {
            Ok(copy) if old_copy.is_none() && self.target.contains(copy.key()) => {
                self.report(duplicate(&copy));
            }
            Ok(copy) => {
                let item = ListItem::new(copy);
                copies.insert(key.to_owned(), Arc::clone(&item.entry));
                self.target.insert_item(item);
            }
            Err(mistake) => {
                if let Some(old_copy) = old_copy {
                    self.target.remove(old_copy.key());
                }
                self.report(mistake);
            }
        }
    }

    fn report(&self, mistake: BuildError) {
        let state = self.target.state.read();
        let is_too_late = state.is_registered;
        let is_known = state.mistakes.contains(&mistake);
        drop(state);
        if is_too_late {
            log::warn(format_args!("a merged {} is not served: {mistake}", E::NOUN));
        } else if !is_known {
            self.target.add_mistake(mistake);
        }
    }

    fn followers(&self) -> &Followers {
        &self.target.followers
    }
}
