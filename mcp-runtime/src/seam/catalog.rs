//! The list that every primitive keeps: paged, filtered by caller, and free to change while serving.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use mcp_protocol::{CacheHint, CacheScope, Downgrade, ListMethod, Method, PageParams, Revision};
use parking_lot::{Mutex, RwLock};
use serde::{
    Serialize, Serializer,
    ser::{Error as _, SerializeMap},
};
use serde_json::value::{RawValue, to_raw_value};

use super::cursor;
use crate::{BuildError, Error, Identity, Mount, Quoted, Reply, Route, Topic};

/// An entry of a [`Catalog`].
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

/// Entries in the order in which they were added. Clones share them.
pub struct Catalog<E> {
    state: Arc<RwLock<State<E>>>,
    changed: Option<Topic>,
    kept: Arc<Mutex<Vec<Box<dyn Send>>>>,
}

struct State<E> {
    by_position: BTreeMap<u64, Arc<Shelved<E>>>,
    by_key: foldhash::HashMap<String, (u64, Arc<E>)>,
    next_position: u64,
    cache: CacheHint,
    /// Whether an entry was ever hidden from anonymous callers.
    filtered: bool,
    mistakes: Vec<BuildError>,
}

/// An entry is encoded once for each revision. A page is joined from entries, so no page is ever cached,
/// and none that was filtered for one caller can reach another.
struct Shelved<E> {
    entry: Arc<E>,
    encoded: [OnceLock<Option<Box<RawValue>>>; Revision::ALL.len()],
}

impl<E: Listed> Catalog<E> {
    /// An empty catalog that announces its changes on `changed`, if that is a topic.
    pub fn new(changed: impl Into<Option<Topic>>) -> Self {
        let state = State {
            by_position: BTreeMap::new(),
            by_key: foldhash::HashMap::default(),
            next_position: 0,
            cache: CacheHint::default(),
            filtered: false,
            mistakes: Vec::new(),
        };
        Self { state: Arc::new(RwLock::new(state)), changed: changed.into(), kept: Arc::default() }
    }

    /// Adds an entry while the server is put together. A bad or duplicate one fails the build.
    pub fn declare(&self, entry: Result<E, BuildError>) {
        let mistake = match entry {
            Ok(entry) if !self.contains(entry.key()) => {
                return self.insert(entry);
            }
            Ok(entry) => BuildError::new(format!("there are two {}s `{}`", E::NOUN, entry.key())),
            Err(mistake) => mistake,
        };
        self.state.write().mistakes.push(mistake);
    }

    /// Adds an entry, or replaces the one with its key in place, and tells subscribers.
    pub fn insert(&self, entry: E) {
        let (filtered, entry) = (!entry.allows(&Identity::default()), Arc::new(entry));
        let mut state = self.state.write();
        state.filtered |= filtered;
        let position = state.by_key.get(entry.key()).map_or(state.next_position, |(at, _)| *at);
        state.next_position = state.next_position.max(position + 1);
        state.by_key.insert(entry.key().to_owned(), (position, Arc::clone(&entry)));
        state
            .by_position
            .insert(position, Arc::new(Shelved { entry, encoded: Default::default() }));
        drop(state);
        self.changed.iter().for_each(Topic::notify);
    }

    /// Removes an entry and tells subscribers, if it was there.
    pub fn remove(&self, key: &str) -> bool {
        let mut state = self.state.write();
        let Some((position, _)) = state.by_key.remove(key) else { return false };
        state.by_position.remove(&position);
        drop(state);
        self.changed.iter().for_each(Topic::notify);
        true
    }

    /// Whether there is an entry `key`, for anyone.
    pub fn contains(&self, key: &str) -> bool {
        self.state.read().by_key.contains_key(key)
    }

    /// Keeps `source`, such as the watcher of a folder, for as long as the catalog is in use.
    pub fn keep(&self, source: impl Send + 'static) {
        self.kept.lock().push(Box::new(source));
    }

    /// A clone for a [kept](Self::keep) source to change the entries by. It does not keep that source alive.
    #[must_use]
    pub fn without_keeping(&self) -> Self {
        Self { kept: Arc::default(), ..self.clone() }
    }

    /// The entry `key`, if it exists for `identity`.
    pub fn get(&self, key: &str, identity: &Identity) -> Option<Arc<E>> {
        let entry = self.state.read().by_key.get(key).map(|(_, entry)| Arc::clone(entry));
        entry.filter(|entry| entry.allows(identity))
    }

    /// Like [`get`](Self::get), with an error that names the entries that do exist.
    pub fn find(&self, key: &str, identity: &Identity) -> Result<Arc<E>, Error> {
        self.get(key, identity).ok_or_else(|| {
            let (known, more) = self.visible(0, 20, identity);
            let known: Vec<&str> = known.iter().map(|shelved| shelved.entry.key()).collect();
            let known = match (known.is_empty(), more) {
                (true, _) => "There are none".to_owned(),
                (_, None) => format!("There are: {}", known.join(", ")),
                (_, Some(_)) => format!("See `{}`", E::List::NAME),
            };
            Error::not_found(format!("Unknown {} {}. {known}.", E::NOUN, Quoted(key)))
        })
    }

    /// Lets clients cache the list. One that hides entries from anonymous callers stays private.
    pub fn cache(&self, hint: CacheHint) {
        self.state.write().cache = hint;
    }

    /// Serves `list` from this catalog, with its change notification. It advertises nothing.
    pub fn mount(&self, list: E::List, mount: &mut Mount) {
        self.state.write().mistakes.drain(..).for_each(|mistake| mount.mistake(mistake));
        self.changed.iter().for_each(|topic| mount.topic(topic));
        let catalog = self.clone();
        mount.route(Route::raw(list, move |params, cx| {
            let size = cx.call.link.server.0.limits.page_size;
            let page = catalog.page(Route::decode(params)?, size, cx.caller().identity());
            Ok(Box::pin(std::future::ready(page)))
        }));
    }

    fn page(&self, params: PageParams, size: usize, identity: &Identity) -> Result<Reply, Error> {
        let list = E::List::NAME;
        let from = params.cursor.map_or(Ok(0), |cursor| cursor::decode(list, &cursor))?;
        let (entries, next) = self.visible(from, size.max(1), identity);
        let next_cursor = next.map(|position| cursor::encode(list, position));
        let state = self.state.read();
        let mut cache = state.cache;
        if state.filtered {
            cache.scope = CacheScope::Private;
        }
        Ok(Reply::new(Page { entries, next_cursor, revision: Revision::LATEST }).cache(cache))
    }

    /// At most `count` entries from a position on, and the position of the one after them.
    fn visible(
        &self,
        from: u64,
        count: usize,
        who: &Identity,
    ) -> (Vec<Arc<Shelved<E>>>, Option<u64>) {
        let state = self.state.read();
        let mut rest = state.by_position.range(from..).filter(|(_, it)| it.entry.allows(who));
        let entries = rest.by_ref().take(count).map(|(_, it)| Arc::clone(it)).collect();
        (entries, rest.next().map(|(position, _)| *position))
    }
}

impl<E> Clone for Catalog<E> {
    fn clone(&self) -> Self {
        Self {
            state: Arc::clone(&self.state),
            changed: self.changed.clone(),
            kept: Arc::clone(&self.kept),
        }
    }
}

impl<E: Listed> fmt::Debug for Catalog<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entries(self.state.read().by_position.values().map(|it| it.entry.key()))
            .finish()
    }
}

impl<E: Listed> Shelved<E> {
    fn encoded(&self, revision: Revision) -> Option<&RawValue> {
        let encode = || {
            let mut info = self.entry.info();
            info.downgrade(revision);
            to_raw_value(&info).ok()
        };
        self.encoded.get(revision as usize)?.get_or_init(encode).as_deref()
    }
}

struct Page<E> {
    entries: Vec<Arc<Shelved<E>>>,
    next_cursor: Option<String>,
    revision: Revision,
}

impl<E> Downgrade for Page<E> {
    fn downgrade(&mut self, revision: Revision) {
        self.revision = revision;
    }
}

impl<E: Listed> Serialize for Page<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items: Option<Vec<_>> =
            self.entries.iter().map(|it| it.encoded(self.revision)).collect();
        let items = items.ok_or_else(|| S::Error::custom("an entry cannot be written as JSON"))?;
        let mut page = serializer.serialize_map(None)?;
        page.serialize_entry(E::List::FIELD, &items)?;
        if let Some(cursor) = &self.next_cursor {
            page.serialize_entry("nextCursor", cursor)?;
        }
        page.end()
    }
}
