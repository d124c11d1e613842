//! Subscribing to change notifications, in either era.
//!
//! In the stateless era a subscription is a `subscriptions/listen` request that stays open. In the
//! handshake era a session hears of every changed list unasked, and subscribes to items one by
//! one. A [`Watch`] hides the difference.

mod items;
mod listen;

use std::{collections::VecDeque, fmt, marker::PhantomData, sync::Arc, time::Duration};

use mcp_protocol::{
    Notification,
    subscriptions::{Acknowledged, Change},
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{
    broadcast::{self, error::RecvError},
    watch,
};

use self::{items::ItemSubscriptions, listen::ListenRequest};
use crate::{connection::Connection, error::Error, host::Host, notices::Notice, session};

/// A subscription to the change `C`. Dropping it unsubscribes.
///
/// Over HTTP it outlasts a broken stream and a restart of the server.
pub struct Watch<C> {
    connection: Arc<Connection>,
    items: Vec<String>,
    subscription: Subscription,
    notices: broadcast::Receiver<Notice>,
    session_generation: watch::Receiver<u64>,
    /// The parameters of changes that may have been missed, which are reported first.
    assumed_changes: VecDeque<Value>,
    change: PhantomData<fn() -> C>,
}

enum Subscription {
    /// The stateless era.
    Listen(ListenRequest),
    /// The handshake era, for a change of items.
    Items(ItemSubscriptions),
    /// The handshake era, for a change of a list, which needs no request.
    Implicit,
}

/// What a watch wakes up to.
enum Event {
    Notice(Notice),
    /// For a time nothing could be heard, so anything may have changed.
    Gap,
}

impl Host {
    /// Subscribes to a change that has no items, such as `ToolListChanged`.
    ///
    /// A change that the server does not send is [`Error::Unsupported`]. In the handshake era the
    /// host cannot know that of an extension's change, so such a watch just stays silent.
    pub async fn watch<C: Change>(&self, change: C) -> Result<Watch<C>, Error> {
        self.watch_items(change, Vec::<String>::new()).await
    }

    /// Subscribes to a change of some items, such as `ResourceUpdated` for some URIs.
    pub async fn watch_items<C: Change>(
        &self,
        _change: C,
        items: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Watch<C>, Error> {
        let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
        check_items::<C>(&items)?;
        Watch::start(Arc::clone(&self.connection), items).await
    }
}

fn check_items<C: Change>(items: &[String]) -> Result<(), Error> {
    let advice = match C::KEYED {
        Some(_) if items.is_empty() => "give `watch_items` some items",
        None if !items.is_empty() => "use `watch`",
        _ => return Ok(()),
    };
    Err(Error::Unsupported(format!("`{}` is not watched that way: {advice}", C::NAME)))
}

impl<C: Change> Watch<C> {
    async fn start(connection: Arc<Connection>, items: Vec<String>) -> Result<Self, Error> {
        // These come first, so that nothing is missed which the server sends as it subscribes.
        let notices = connection.subscribe_to_notices();
        let session_generation = connection.session.generation.subscribe();

        let subscription = if !connection.has_handshake() {
            Subscription::Listen(ListenRequest::send::<C>(&connection, &items, Duration::ZERO))
        } else if let Some(keyed) = C::KEYED {
            if !keyed.has_methods() {
                return Err(Error::Unsupported(format!("this revision has no `{}`", C::NAME)));
            }
            Subscription::Items(ItemSubscriptions::subscribe(&connection, keyed, &items).await?)
        } else {
            session::ensure_offered(&connection, C::NAME)?;
            Subscription::Implicit
        };
        let mut watch = Self {
            connection,
            items,
            subscription,
            notices,
            session_generation,
            assumed_changes: VecDeque::new(),
            change: PhantomData,
        };
        if let Subscription::Listen(request) = &watch.subscription {
            let pauses = request.pauses.clone();
            let connection = Arc::clone(&watch.connection);
            let timeout = connection.options.timeout;
            connection.within(timeout, &pauses, watch.wait_until_acknowledged()).await??;
        }
        Ok(watch)
    }

    async fn wait_until_acknowledged(&mut self) -> Result<(), Error> {
        loop {
            match self.next_event().await? {
                Event::Gap => self.assume_all_changed(),
                Event::Notice(notice) => {
                    if let Some(acknowledged) = notice.decode::<Acknowledged>() {
                        return listen::check_acknowledged::<C>(&acknowledged, &self.items);
                    }
                }
            }
        }
    }

    /// The next change, or none once the connection has ended or the server refuses the
    /// subscription.
    ///
    /// Where changes may have been missed, everything that is watched counts as changed.
    pub async fn next(&mut self) -> Option<C::Params> {
        loop {
            while let Some(params) = self.assumed_changes.pop_front() {
                // A change that carries a payload cannot be made up.
                if let Ok(change) = C::Params::deserialize(params) {
                    return Some(change);
                }
            }
            match self.next_event().await {
                Ok(Event::Gap) => self.assume_all_changed(),
                Ok(Event::Notice(notice)) => {
                    if self.is_stateless() && notice.method() == Acknowledged::NAME {
                        // Only a stream that was opened again is acknowledged this late.
                        self.assume_all_changed();
                    } else if let Some(change) = notice.decode::<C>() {
                        return Some(change);
                    }
                }
                Err(error) => {
                    let delay = self.connection.retry_delay_after(&error)?;
                    let request = ListenRequest::send::<C>(&self.connection, &self.items, delay);
                    self.subscription = Subscription::Listen(request);
                }
            }
        }
    }

    fn is_stateless(&self) -> bool {
        matches!(self.subscription, Subscription::Listen(_))
    }

    fn assume_all_changed(&mut self) {
        self.assumed_changes = match C::KEYED {
            Some(keyed) => self.items.iter().map(|item| json!({ keyed.key: item })).collect(),
            None => VecDeque::from([json!({})]),
        };
    }

    /// The next event that concerns this subscription. An error once the subscription has ended.
    async fn next_event(&mut self) -> Result<Event, Error> {
        loop {
            let received = match &mut self.subscription {
                Subscription::Listen(request) => tokio::select! {
                    biased;
                    received = self.notices.recv() => received,
                    error = request.ended() => return Err(error),
                },
                Subscription::Items(_) | Subscription::Implicit => tokio::select! {
                    biased;
                    received = self.notices.recv() => received,
                    Ok(()) = self.session_generation.changed() => return Ok(Event::Gap),
                },
            };
            match received {
                Ok(notice) if self.subscription.covers(&notice) => {
                    return Ok(Event::Notice(notice));
                }
                Ok(_) => {}
                Err(RecvError::Lagged(_)) => return Ok(Event::Gap),
                Err(RecvError::Closed) => return Err(Error::Closed),
            }
        }
    }
}

impl Subscription {
    fn covers(&self, notice: &Notice) -> bool {
        match self {
            Self::Listen(request) => request.covers(notice),
            Self::Items(subscriptions) => subscriptions.covers(notice),
            Self::Implicit => true,
        }
    }
}

impl<C: Change> fmt::Debug for Watch<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("change", &C::NAME).field("items", &self.items).finish()
    }
}
