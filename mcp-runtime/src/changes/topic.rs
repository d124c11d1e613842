//! One kind of change, and who has subscribed to it.

use std::{collections::HashMap, fmt, sync::Arc};

use mcp_protocol::{
    JsonObject,
    subscriptions::{Change, Keyed},
};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::Notify;

use super::subscription::{Mailbox, Notice};
use crate::Identity;

/// One kind of change that clients can subscribe to. Clones are the same topic.
#[derive(Clone)]
pub struct Topic(Arc<Inner>);

/// The mailboxes that want one item, by their address.
type Mailboxes = HashMap<usize, Arc<Mailbox>>;

struct Inner {
    method: &'static str,
    filter: &'static str,
    keyed: Option<Keyed>,
    /// Why a client could not read the notifications, if it could not.
    flaw: Option<String>,
    /// By item. A topic that has no items has the one item "".
    subscribers: Mutex<HashMap<String, Mailboxes>>,
    joined: Notify,
}

type Exists = dyn Fn(&str, &Identity) -> bool + Send + Sync;

/// A topic on a server, with the check of who may subscribe to which item.
pub(crate) struct MountedTopic {
    pub(crate) topic: Topic,
    pub(crate) exists: Box<Exists>,
}

impl Topic {
    /// A topic that sends the notification `C`.
    pub fn new<C: Change>(_change: C) -> Self {
        let subscribers = Mutex::default();
        Self(Arc::new(Inner {
            method: C::NAME,
            filter: C::FILTER,
            keyed: C::KEYED,
            flaw: flaw::<C>(),
            subscribers,
            joined: Notify::new(),
        }))
    }

    /// Tells every subscriber.
    pub fn notify(&self) {
        self.notify_where(|_, _| true);
    }

    /// Tells those who subscribed to `item`.
    pub fn notify_item(&self, item: &str) {
        let subscribers = self.0.subscribers.lock();
        for mailbox in subscribers.get(item).into_iter().flat_map(HashMap::values) {
            mailbox.post(self.notice(item));
        }
    }

    /// Tells each subscriber for whose item and identity `concerns` is true.
    pub fn notify_where(&self, concerns: impl Fn(&str, &Identity) -> bool) {
        // `concerns` may be slow, and runs without the lock that every request to subscribe needs.
        let mut concerned = Vec::new();
        for (item, mailboxes) in &*self.0.subscribers.lock() {
            concerned.extend(mailboxes.iter().map(|(key, it)| (item.clone(), *key, it.identity())));
        }
        concerned.retain(|(item, _, identity)| concerns(item, identity));
        let subscribers = self.0.subscribers.lock();
        for (item, key, identity) in concerned {
            let still_there = subscribers.get(&item).and_then(|it| it.get(&key));
            still_there
                .filter(|it| it.identity() == identity)
                .inspect(|it| it.post(self.notice(&item)));
        }
    }

    /// Whether anyone would hear, for a source of changes that is costly to watch.
    pub fn has_subscribers(&self) -> bool {
        !self.0.subscribers.lock().is_empty()
    }

    /// Waits until someone would hear.
    pub async fn subscribed(&self) {
        let joined = self.0.joined.notified();
        if !self.has_subscribers() {
            joined.await;
        }
    }

    pub(crate) fn filter(&self) -> &'static str {
        self.0.filter
    }

    pub(crate) fn flaw(&self) -> Option<&str> {
        self.0.flaw.as_deref()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn keyed(&self) -> Option<Keyed> {
        self.0.keyed
    }

    pub(super) fn notice(&self, item: &str) -> Notice {
        Notice { method: self.0.method, item: self.0.keyed.map(|it| (it.key, item.to_owned())) }
    }

    pub(super) fn add(&self, item: &str, mailbox: &Arc<Mailbox>) {
        let mut subscribers = self.0.subscribers.lock();
        let mailboxes = subscribers.entry(item.to_owned()).or_default();
        mailboxes.insert(Arc::as_ptr(mailbox).addr(), Arc::clone(mailbox));
        self.0.joined.notify_waiters();
    }

    pub(super) fn remove(&self, item: &str, mailbox: &Arc<Mailbox>) {
        let mut subscribers = self.0.subscribers.lock();
        if let Some(mailboxes) = subscribers.get_mut(item) {
            mailboxes.remove(&Arc::as_ptr(mailbox).addr());
            if mailboxes.is_empty() {
                subscribers.remove(item);
            }
        }
    }
}

/// A notification carries the name of its item and nothing more, so `C::Params` must do with that.
fn flaw<C: Change>() -> Option<String> {
    let sent = JsonObject::from_iter(C::KEYED.map(|it| (it.key.to_owned(), "".into())));
    let why = C::Params::deserialize(sent).err()?.to_string();
    // The type of an item may well object to this sample's value.
    (C::KEYED.is_none() || why.starts_with("missing field") || why.starts_with("invalid type"))
        .then(|| {
            format!(
                "`{}` says only that something has changed, and its `Params` want more: {why}",
                C::NAME
            )
        })
}

impl fmt::Debug for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Topic").field(&self.0.method).finish()
    }
}
