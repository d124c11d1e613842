//! One page of a list, and the entries that it is made of.
//!
//! An entry is encoded once for each revision. A page is joined from entries, so no page is ever cached,
//! and none that was filtered for one caller can reach another.

use std::sync::{Arc, OnceLock};

use mcp_protocol::{Downgrade, ListMethod, Revision};
use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeMap},
};
use serde_json::value::{RawValue, to_raw_value};

use crate::Identity;

/// An entry of a [`Catalog`](crate::Catalog).
pub trait Listed: Send + Sync + 'static {
    /// The method that lists it.
    type List: ListMethod;
    /// What it is called in a message: "tool".
    const NOUN: &'static str;

    /// Its name or URI, which no other entry has.
    fn key(&self) -> &str;

    /// What the list shows. It is asked for once for each revision, and kept encoded.
    fn info(&self) -> <Self::List as ListMethod>::Item;

    /// Whether it exists for `identity`.
    fn allows(&self, identity: &Identity) -> bool {
        let _ = identity;
        true
    }
}

/// An entry, with its JSON for each revision that has asked for it.
pub(super) struct ListItem<E> {
    pub(super) entry: Arc<E>,
    json: [OnceLock<Option<Box<RawValue>>>; Revision::ALL.len()],
}

impl<E: Listed> ListItem<E> {
    pub(super) fn new(entry: E) -> Self {
        Self { entry: Arc::new(entry), json: Default::default() }
    }

    /// None if the entry cannot be written as JSON.
    fn json(&self, revision: Revision) -> Option<&RawValue> {
        let json = self.json.get(revision as usize)?.get_or_init(|| {
            let mut info = self.entry.info();
            info.downgrade(revision);
            to_raw_value(&info).ok()
        });
        json.as_deref()
    }
}

/// The result of a list method.
pub(super) struct Page<E> {
    items: Vec<Arc<ListItem<E>>>,
    next_cursor: Option<String>,
    revision: Revision,
}

impl<E> Page<E> {
    pub(super) fn new(items: Vec<Arc<ListItem<E>>>, next_cursor: Option<String>) -> Self {
        Self { items, next_cursor, revision: Revision::LATEST }
    }
}

impl<E> Downgrade for Page<E> {
    fn downgrade(&mut self, revision: Revision) {
        self.revision = revision;
    }
}

impl<E: Listed> Serialize for Page<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items: Option<Vec<&RawValue>> =
            self.items.iter().map(|item| item.json(self.revision)).collect();
        let items = items.ok_or_else(|| S::Error::custom("an entry cannot be written as JSON"))?;
        let mut page = serializer.serialize_map(None)?;
        page.serialize_entry(E::List::FIELD, &items)?;
        if let Some(cursor) = &self.next_cursor {
            page.serialize_entry("nextCursor", cursor)?;
        }
        page.end()
    }
}
