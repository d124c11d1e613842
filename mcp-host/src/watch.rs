//! A subscription to one kind of change, in either era.

use std::{collections::VecDeque, fmt, marker::PhantomData, sync::Arc, time::Duration};

use mcp_protocol::{
    Feature, Method, Notification,
    jsonrpc::code,
    meta::{RequestFields, SUBSCRIPTION_ID},
    subscriptions::{Acknowledged, Change, Keyed, Listen},
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    sync::{
        broadcast::{self, error::RecvError},
        watch,
    },
    task::JoinSet,
};

use crate::{Error, Host, Notice, connection::Connection, session};

/// What a server of the handshake era may say of an item that cannot be subscribed to.
const NO_SUCH: [i64; 3] = [code::INVALID_PARAMS, code::METHOD_NOT_FOUND, code::RESOURCE_NOT_FOUND];

/// A subscription to the change `C`. Dropping it unsubscribes.
///
/// Over HTTP it outlasts a broken stream and a restart of the server.
pub struct Watch<C> {
    connection: Arc<Connection>,
    notices: broadcast::Receiver<Notice>,
    session_number: watch::Receiver<u64>,
    items: Vec<String>,
    /// In the stateless era: the id of the `subscriptions/listen` request, and the task that keeps it open.
    listening: Option<(Value, JoinSet<Result<Value, Error>>)>,
    /// In the handshake era: how its items were subscribed to.
    keyed: Option<Keyed>,
    /// Changes that may have been missed.
    assumed: VecDeque<Value>,
    change: PhantomData<fn() -> C>,
}

impl Host {
    /// Subscribes to a change that has no items, such as `ToolListChanged`.
    ///
    /// One that the server does not send is [`Error::Unsupported`]. In the handshake era that cannot be told of an
    /// extension's change, and its watch just stays silent.
    pub async fn watch<C: Change>(&self, change: C) -> Result<Watch<C>, Error> {
        self.watch_items(change, [""; 0]).await
    }

    /// Subscribes to a change of some items, such as `ResourceUpdated` for some URIs.
    pub async fn watch_items<C: Change>(
        &self,
        _change: C,
        items: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Watch<C>, Error> {
        let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
        if C::KEYED.is_some() == items.is_empty() {
            let advice =
                if items.is_empty() { "give `watch_items` some items" } else { "use `watch`" };
            return Err(Error::Unsupported(format!(
                "`{}` is not watched that way: {advice}",
                C::NAME
            )));
        }
        let mut watch = Watch {
            connection: Arc::clone(&self.connection),
            notices: self.connection.notices(),
            session_number: self.connection.session.number.subscribe(),
            items,
            listening: None,
            keyed: None,
            assumed: VecDeque::new(),
            change: PhantomData,
        };
        let (timeout, plain) = (self.connection.options.timeout, RequestFields::default());
        if !self.revision().has(Feature::Handshake) {
            tokio::time::timeout(timeout, watch.listen())
                .await
                .map_err(|_| Error::Timeout(timeout))??;
        } else if let Some(keyed) = C::KEYED {
            watch.keyed = Some(keyed);
            for item in &watch.items {
                *self.connection.watched.lock().entry((keyed, item.clone())).or_default() += 1;
            }
            for item in &watch.items {
                let params = json!({ keyed.key: item });
                match session::exchange(&self.connection, keyed.subscribe, None, &params, &plain)
                    .await
                {
                    Err(Error::Server(error)) if NO_SUCH.contains(&error.code) => {
                        return Err(no_changes_of(item));
                    }
                    subscribed => subscribed?,
                };
            }
        } else {
            session::ensure_offered(&self.connection, C::NAME)?;
        }
        Ok(watch)
    }
}

impl<C: Change> Watch<C> {
    /// The next change, or none once the connection has ended or the server refuses the subscription.
    ///
    /// Where changes may have been missed, everything that is watched counts as changed.
    pub async fn next(&mut self) -> Option<C::Params> {
        loop {
            if let Some(params) = self.assumed.pop_front() {
                return C::Params::deserialize(params).ok();
            }
            match self.next_notice().await {
                Ok(None) => {}
                // The stream is back, after a time in which nothing could be heard.
                Ok(Some(notice))
                    if self.listening.is_some() && notice.method() == Acknowledged::NAME =>
                {
                    self.assume_all_changed()
                }
                Ok(Some(notice)) => {
                    if let Some(change) = notice.decode::<C>() {
                        return Some(change);
                    }
                }
                Err(error) => self.open(self.connection.pause_before_reopening(&error)?),
            }
        }
    }

    fn assume_all_changed(&mut self) {
        self.assumed = match C::KEYED {
            Some(keyed) => self.items.iter().map(|item| json!({ keyed.key: item })).collect(),
            None => [json!({})].into(),
        };
    }

    /// Opens the stream after `pause`, under a new id.
    fn open(&mut self, pause: Duration) {
        let wanted = if C::KEYED.is_some() { json!(self.items) } else { json!(true) };
        let params = json!({ "notifications": { C::FILTER: wanted } });
        let (connection, id) = (Arc::clone(&self.connection), self.connection.next_id());
        let (_, task) = self.listening.insert((json!(id), JoinSet::new()));
        task.spawn(async move {
            tokio::time::sleep(pause).await;
            connection.exchange_as(id, Listen::NAME, None, params, &RequestFields::default()).await
        });
    }

    /// Opens the stream, and waits until the server has agreed to all that was asked for.
    async fn listen(&mut self) -> Result<(), Error> {
        self.open(Duration::ZERO);
        loop {
            let Some(agreed) = self.next_notice().await?.and_then(|it| it.decode::<Acknowledged>())
            else {
                continue;
            };
            let agreed = agreed.notifications.get(C::FILTER).unwrap_or(&Value::Null);
            let has =
                |item: &String| agreed.as_array().is_some_and(|all| all.contains(&json!(item)));
            return match self.items.iter().find(|item| !has(item)) {
                Some(item) => Err(no_changes_of(item)),
                None if C::KEYED.is_none() && *agreed != true => {
                    Err(Error::Unsupported(format!("the server sends no `{}`", C::NAME)))
                }
                None => Ok(()),
            };
        }
    }

    /// The next notification, if it is for this subscription. An error once the subscription has ended.
    async fn next_notice(&mut self) -> Result<Option<Notice>, Error> {
        let received = match &mut self.listening {
            None => tokio::select! {
                biased;
                received = self.notices.recv() => received,
                Ok(()) = self.session_number.changed() => {
                    self.assume_all_changed();
                    return Ok(None);
                }
            },
            Some((_, task)) => tokio::select! {
                biased;
                received = self.notices.recv() => received,
                ended = task.join_next() => return Err(ended.and_then(|it| it.ok()?.err()).unwrap_or(Error::Closed)),
            },
        };
        match received {
            Ok(notice) => Ok(Some(notice).filter(|notice| match (&self.listening, C::KEYED) {
                (Some((id, _)), _) => notice.params()["_meta"][SUBSCRIPTION_ID] == *id,
                (None, Some(keyed)) => {
                    let changed = notice.params()[keyed.key].as_str().unwrap_or_default();
                    self.items.iter().any(|item| is_within(changed, item))
                }
                (None, None) => true,
            })),
            Err(RecvError::Closed) => Err(Error::Closed),
            // Some were lost, so anything may have changed.
            Err(RecvError::Lagged(_)) => {
                self.assume_all_changed();
                Ok(None)
            }
        }
    }
}

/// The spec lets a server tell of a part of what is watched, such as a file in a folder.
fn is_within(changed: &str, watched: &str) -> bool {
    let Some(rest) = changed.strip_prefix(watched) else { return false };
    rest.is_empty() || watched.ends_with('/') || rest.starts_with(['/', '?', '#'])
}

fn no_changes_of(item: &str) -> Error {
    Error::Unsupported(format!("the server sends no changes of `{item}`"))
}

impl<C> Drop for Watch<C> {
    fn drop(&mut self) {
        let (Some(keyed), Ok(runtime)) = (self.keyed, tokio::runtime::Handle::try_current()) else {
            return;
        };
        for item in self.items.drain(..) {
            let (connection, key) = (Arc::clone(&self.connection), (keyed, item));
            connection.watched.lock().entry(key.clone()).and_modify(|count| *count -= 1);
            runtime.spawn(async move {
                // A session has one subscription for all the watches of an item, and one may have begun since.
                if connection
                    .watched
                    .lock()
                    .extract_if(|other, count| *other == key && *count == 0)
                    .next()
                    .is_some()
                {
                    let (params, timeout) =
                        (json!({ keyed.key: key.1 }), connection.options.timeout);
                    let _ = connection
                        .exchange(
                            keyed.unsubscribe,
                            None,
                            params,
                            &RequestFields::default(),
                            timeout,
                        )
                        .await;
                }
            });
        }
    }
}

impl<C: Change> fmt::Debug for Watch<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("change", &C::NAME).field("items", &self.items).finish()
    }
}
