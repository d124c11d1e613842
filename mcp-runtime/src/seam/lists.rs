//! The lists of a server, as one primitive sees those of the others.

use std::{any::Any, collections::HashMap, fmt, sync::Arc};

use mcp_protocol::ListMethod;
use parking_lot::RwLock;

use crate::Identity;

/// What every [`Catalog`](crate::Catalog) of a server holds, now.
///
/// Get it from [`Mount::lists`](crate::Mount::lists). It is whole once all is mounted, so use it in a
/// [check](crate::Mount::check) or while serving.
#[derive(Clone, Default)]
pub struct Lists {
    /// By the list's method. Each is an `Arc<dyn List<_>>` of that method's items.
    by_method: Arc<RwLock<HashMap<&'static str, Box<dyn Any + Send + Sync>>>>,
}

/// A catalog, with the type of its entries hidden.
pub(super) trait List<Item>: Send + Sync {
    fn items(&self) -> Vec<Item>;
    fn contains(&self, key: &str) -> bool;
    fn exists_for(&self, key: &str, identity: &Identity) -> bool;
}

impl Lists {
    /// Every item of `list`, whoever may see it.
    pub fn items<M: ListMethod>(&self, _list: M) -> Vec<M::Item> {
        self.get::<M>().map(|list| list.items()).unwrap_or_default()
    }

    /// Whether `list` has an item with the name or URI `key`, for anyone.
    pub fn contains<M: ListMethod>(&self, _list: M, key: &str) -> bool {
        self.get::<M>().is_some_and(|list| list.contains(key))
    }

    /// Whether it has that item for `identity`.
    pub fn exists_for<M: ListMethod>(&self, _list: M, key: &str, identity: &Identity) -> bool {
        self.get::<M>().is_some_and(|list| list.exists_for(key, identity))
    }

    pub(super) fn add<M: ListMethod>(&self, list: Arc<dyn List<M::Item>>) {
        self.by_method.write().insert(M::NAME, Box::new(list));
    }

    fn get<M: ListMethod>(&self) -> Option<Arc<dyn List<M::Item>>> {
        self.by_method.read().get(M::NAME)?.downcast_ref().cloned()
    }
}

impl fmt::Debug for Lists {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.by_method.read().keys()).finish()
    }
}
