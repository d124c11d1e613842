//! How a catalog reaches those that it is merged into.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::BuildError;

/// A catalog that holds copies of another's entries.
pub(super) trait Follower: Send + Sync {
    /// The other's entry `key` was added, replaced or removed.
    fn update(&self, key: &str);

    /// The other has a mistake.
    fn report(&self, mistake: BuildError);

    /// The followers that it has in turn.
    fn followers(&self) -> &Followers;
}

/// The followers of one catalog, which does not keep them alive. Clones share them.
#[derive(Clone, Default)]
pub(super) struct Followers(Arc<Mutex<Vec<Weak<dyn Follower>>>>);

impl Followers {
    pub(super) fn add(&self, follower: &Arc<dyn Follower>) {
        let mut followers = self.0.lock();
        followers.retain(|follower| follower.strong_count() > 0);
        followers.push(Arc::downgrade(follower));
    }

    pub(super) fn alive(&self) -> Vec<Arc<dyn Follower>> {
        self.0.lock().iter().filter_map(Weak::upgrade).collect()
    }

    /// Whether a change of this catalog reaches the catalog of `other`, in any number of steps.
    pub(super) fn lead_to(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.alive().iter().any(|follower| follower.followers().lead_to(other))
    }
}
