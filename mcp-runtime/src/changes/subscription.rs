//! One subscriber: a `subscriptions/listen` request, or a session of the handshake era.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
    sync::Arc,
};

use mcp_protocol::JsonObject;
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::{MountedTopic, Topic};
use crate::{Error, ErrorKind, Identity, dispatch::Outbox};

/// A notification that is due.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Notice {
    pub(super) method: &'static str,
    /// The parameter that names the item, and its value.
    pub(super) item: Option<(&'static str, String)>,
}

/// The notifications that are due to one subscriber. Each is there once, however often it was posted.
pub(super) struct Mailbox {
    identity: Mutex<Identity>,
    due: Mutex<BTreeSet<Notice>>,
    posted: Notify,
}

impl Mailbox {
    pub(super) fn identity(&self) -> Identity {
        self.identity.lock().clone()
    }

    pub(super) fn post(&self, notice: Notice) {
        self.due.lock().insert(notice);
        self.posted.notify_one();
    }
}

/// A mailbox and the topics that post to it. Dropping it leaves them all.
pub(crate) struct Subscription {
    mailbox: Arc<Mailbox>,
    joined: Mutex<BTreeMap<Notice, Topic>>,
}

impl Subscription {
    pub(crate) fn new(identity: Identity) -> Self {
        let mailbox = Mailbox {
            identity: Mutex::new(identity),
            due: Mutex::default(),
            posted: Notify::new(),
        };
        Self { mailbox: Arc::new(mailbox), joined: Mutex::default() }
    }

    /// A session outlives its tokens, and hears only what the latest one may.
    #[cfg(feature = "http")]
    pub(crate) fn set_identity(&self, identity: &Identity) {
        self.mailbox.identity.lock().clone_from(identity);
    }

    /// Joins every topic that has no items.
    pub(crate) fn join_lists(&self, topics: &[MountedTopic]) {
        for mounted in topics.iter().filter(|it| it.topic.keyed().is_none()) {
            self.join_list(mounted);
        }
    }

    /// False if the list does not exist for this subscriber.
    pub(super) fn join_list(&self, mounted: &MountedTopic) -> bool {
        let exists = (mounted.exists)("", &self.mailbox.identity());
        if exists {
            mounted.topic.add("", &self.mailbox);
            self.joined.lock().insert(mounted.topic.notice(""), mounted.topic.clone());
        }
        exists
    }

    /// False if the item does not exist for this subscriber.
    pub(super) fn join_item(
        &self,
        mounted: &MountedTopic,
        item: &str,
        limit: usize,
    ) -> Result<bool, Error> {
        let (mut joined, notice) = (self.joined.lock(), mounted.topic.notice(item));
        if !joined.contains_key(&notice) {
            let items = joined.keys().filter_map(|it| Some(it.item.as_ref()?.1.as_str()));
            ensure_few(items.chain([item]), limit)?;
        }
        if !(mounted.exists)(item, &self.mailbox.identity()) {
            return Ok(false);
        }
        mounted.topic.add(item, &self.mailbox);
        joined.insert(notice, mounted.topic.clone());
        Ok(true)
    }

    pub(super) fn leave_item(&self, topic: &Topic, item: &str) {
        let (mut joined, notice) = (self.joined.lock(), topic.notice(item));
        topic.remove(item, &self.mailbox);
        joined.remove(&notice);
        self.mailbox.due.lock().remove(&notice);
    }

    /// Hands each notification that falls due to `send`, as fast as `outbox` is read.
    pub(crate) async fn deliver(
        &self,
        outbox: &Outbox,
        send: impl Fn(&str, JsonObject),
    ) -> Infallible {
        loop {
            outbox.room().await;
            let due = std::mem::take(&mut *self.mailbox.due.lock());
            for Notice { method, item } in due {
                send(
                    method,
                    item.into_iter().map(|(key, item)| (key.to_owned(), item.into())).collect(),
                );
            }
            self.mailbox.posted.notified().await;
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        for (notice, topic) in self.joined.get_mut() {
            topic.remove(notice.item.as_ref().map_or("", |(_, item)| item), &self.mailbox);
        }
    }
}

/// Items are kept, and matched at every change, so their length has a limit too.
pub(super) fn ensure_few<'a>(
    items: impl Iterator<Item = &'a str>,
    limit: usize,
) -> Result<(), Error> {
    let (count, bytes) = items.fold((0, 0), |(count, bytes), item| (count + 1, bytes + item.len()));
    let most_bytes = limit.saturating_mul(128).max(16 << 10);
    if count <= limit && bytes <= most_bytes {
        return Ok(());
    }
    let message = format!(
        "The limit is {limit} subscribed items, of {most_bytes} bytes together. Drop some first."
    );
    Err(Error::new(ErrorKind::Busy, message))
}
