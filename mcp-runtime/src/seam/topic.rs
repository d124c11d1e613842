//! Topics: one kind of change, and who has subscribed to it.

use std::{collections::HashMap, fmt, sync::Arc};

use mcp_protocol::subscriptions::{Change, Keyed};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::sync::Notify;

use super::{Mailbox, Notice, mailbox::Payload};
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
    mistake: Option<String>,
    /// By item. A topic that has no items has the one item "".
    subscribers: Mutex<HashMap<String, Mailboxes>>,
    joined: Notify,
}

type Exists = dyn Fn(&str, &Identity) -> bool + Send + Sync;

/// A topic on a server, with the check of who may subscribe to which item.
#[derive(Clone)]
pub(crate) struct MountedTopic {
    pub(crate) topic: Topic,
    exists: Arc<Exists>,
}

impl MountedTopic {
    pub(super) fn new(
        topic: Topic,
        exists: impl Fn(&str, &Identity) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { topic, exists: Arc::new(exists) }
    }

    pub(crate) fn exists_for(&self, item: &str, identity: &Identity) -> bool {
        (self.exists)(item, identity)
    }
}

impl Topic {
    /// A topic that sends the notification `C`.
    pub fn new<C: Change>(_change: C) -> Self {
        Self::of::<C>(mistake_in_params::<C>())
    }

    pub(super) fn of<C: Change>(mistake: Option<String>) -> Self {
        Self(Arc::new(Inner {
            method: C::NAME,
            filter: C::FILTER,
            keyed: C::KEYED,
            mistake,
            subscribers: Mutex::default(),
            joined: Notify::new(),
        }))
    }

    /// Tells every subscriber.
    pub fn notify(&self) {
        self.notify_where(|_, _| true);
    }

    /// Tells those who subscribed to `item`.
    pub fn notify_item(&self, item: &str) {
        self.post(item, &None, |_| true);
    }

    /// Posts to those who subscribed to `item`, if `may_see` is true of their identity.
    pub(super) fn post(&self, item: &str, payload: &Payload, may_see: impl Fn(&Identity) -> bool) {
        let subscribers = self.0.subscribers.lock();
        let Some(mailboxes) = subscribers.get(item) else { return };
        for mailbox in mailboxes.values() {
            if may_see(&mailbox.identity()) {
                mailbox.post(self.notice(item), payload.clone());
            }
        }
    }

    pub(super) fn has_subscribers_to(&self, item: &str) -> bool {
        self.0.subscribers.lock().contains_key(item)
    }

    /// Tells each subscriber for whose item and identity `concerns` is true.
    pub fn notify_where(&self, concerns: impl Fn(&str, &Identity) -> bool) {
        // `concerns` may be slow, and runs without the lock that every request to subscribe needs.
        let mut concerned = Vec::new();
        for (item, mailboxes) in &*self.0.subscribers.lock() {
            for (address, mailbox) in mailboxes {
                concerned.push((item.clone(), *address, mailbox.identity()));
            }
        }
        concerned.retain(|(item, _, identity)| concerns(item, identity));

        // Meanwhile a subscriber may have left, or signed in with another token.
        let subscribers = self.0.subscribers.lock();
        for (item, address, identity) in concerned {
            if let Some(mailboxes) = subscribers.get(&item)
                && let Some(mailbox) = mailboxes.get(&address)
                && mailbox.identity() == identity
            {
                mailbox.post(self.notice(&item), None);
            }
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

    pub(super) fn mistake(&self) -> Option<&str> {
        self.0.mistake.as_deref()
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn keyed(&self) -> Option<Keyed> {
        self.0.keyed
    }

    pub(crate) fn notice(&self, item: &str) -> Notice {
        let key = self.0.keyed.map(|keyed| keyed.key);
        Notice { method: self.0.method, key, item: item.to_owned() }
    }

    pub(crate) fn add(&self, item: &str, mailbox: &Arc<Mailbox>) {
        let mut subscribers = self.0.subscribers.lock();
        let mailboxes = subscribers.entry(item.to_owned()).or_default();
        mailboxes.insert(Arc::as_ptr(mailbox).addr(), Arc::clone(mailbox));
        self.0.joined.notify_waiters();
    }

    pub(crate) fn remove(&self, item: &str, mailbox: &Arc<Mailbox>) {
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
fn mistake_in_params<C: Change>() -> Option<String> {
    let sample =
        Notice { method: C::NAME, key: C::KEYED.map(|keyed| keyed.key), item: String::new() };
    let why = C::Params::deserialize(sample.params()).err()?.to_string();
    // The type of an item may well object to the sample's empty text. That is no mistake.
    let is_about_the_shape = why.starts_with("missing field") || why.starts_with("invalid type");
    if C::KEYED.is_some() && !is_about_the_shape {
        return None;
    }
    let method = C::NAME;
    Some(format!(
        "`{method}` says only that something has changed, and its `Params` want more: {why}. \
         To send those, use a `PayloadTopic`"
    ))
}

impl fmt::Debug for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Topic").field(&self.0.method).finish()
    }
}
