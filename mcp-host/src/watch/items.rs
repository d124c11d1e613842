//! Subscriptions to items in the handshake era, such as `resources/subscribe` for each URI.

use std::sync::Arc;

use mcp_protocol::{jsonrpc::code, subscriptions::Keyed};
use serde_json::json;

use crate::{
    connection::{Connection, Request},
    error::Error,
    notices::Notice,
    session,
};

/// What a server may answer for an item that cannot be subscribed to.
const REFUSAL_CODES: [i64; 3] =
    [code::INVALID_PARAMS, code::METHOD_NOT_FOUND, code::RESOURCE_NOT_FOUND];

/// Dropping it unsubscribes from each item that no other watch has.
pub(super) struct ItemSubscriptions {
    connection: Arc<Connection>,
    keyed: Keyed,
    items: Vec<String>,
}

impl ItemSubscriptions {
    pub(super) async fn subscribe(
        connection: &Arc<Connection>,
        keyed: Keyed,
        items: &[String],
    ) -> Result<Self, Error> {
        for item in items {
            connection.session.add_watch(keyed, item);
        }
        // It is made before the requests, so that a failure of one undoes the others.
        let subscriptions =
            Self { connection: Arc::clone(connection), keyed, items: items.to_vec() };
        for item in items {
            let request = Request::new(keyed.subscribe, json!({ keyed.key: item }));
            match session::exchange(connection, &request).await {
                Ok(_) => {}
                Err(Error::Server(error)) if REFUSAL_CODES.contains(&error.code) => {
                    return Err(Error::no_changes_of(item));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(subscriptions)
    }

    pub(super) fn covers(&self, notice: &Notice) -> bool {
        let changed = notice.params()[self.keyed.key].as_str().unwrap_or_default();
        self.items.iter().any(|watched| is_within(changed, watched))
    }
}

/// The spec lets a server tell of a part of what is watched, such as a file in a folder.
fn is_within(changed: &str, watched: &str) -> bool {
    let Some(rest) = changed.strip_prefix(watched) else { return false };
    rest.is_empty() || watched.ends_with('/') || rest.starts_with(['/', '?', '#'])
}

impl Drop for ItemSubscriptions {
    fn drop(&mut self) {
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        for item in self.items.drain(..) {
            self.connection.session.remove_watch(self.keyed, &item);
            runtime.spawn(unsubscribe(Arc::clone(&self.connection), self.keyed, item));
        }
    }
}

async fn unsubscribe(connection: Arc<Connection>, keyed: Keyed, item: String) {
    // Another watch of the item may have begun before this task ran.
    let was_unwatched = connection.session.forget_if_unwatched(keyed, &item);
    if was_unwatched {
        let request = Request::new(keyed.unsubscribe, json!({ keyed.key: item }));
        // The watch is gone, so there is nobody to tell of a failure.
        let _ = connection.exchange(&request).await;
    }
}
