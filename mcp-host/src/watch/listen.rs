//! A subscription in the stateless era: a `subscriptions/listen` request that stays open.

use std::{sync::Arc, time::Duration};

use mcp_protocol::{
    Method,
    meta::SUBSCRIPTION_ID,
    subscriptions::{Change, Filter, Listen},
};
use serde_json::{Value, json};
use tokio::task::JoinSet;

use crate::{
    connection::{Connection, Request},
    error::Error,
    notices::Notice,
    timer::Pauses,
};

pub(super) struct ListenRequest {
    /// The request's id, which the server puts on each notification of this subscription.
    id: Value,
    pub(super) pauses: Pauses,
    /// The one task that keeps the request open. Dropping a `JoinSet` aborts it, which cancels it.
    task: JoinSet<Result<Value, Error>>,
}

impl ListenRequest {
    /// Sends the request after `delay`.
    pub(super) fn send<C: Change>(
        connection: &Arc<Connection>,
        items: &[String],
        delay: Duration,
    ) -> Self {
        let filter = if C::KEYED.is_some() { json!(items) } else { json!(true) };
        let request = Request::new(Listen::NAME, json!({ "notifications": { C::FILTER: filter } }));
        let connection = Arc::clone(connection);
        let id = connection.next_id();
        let mut listen =
            Self { id: json!(id), pauses: request.pauses.clone(), task: JoinSet::new() };
        listen.task.spawn(async move {
            tokio::time::sleep(delay).await;
            connection.exchange_untimed(id, &request).await
        });
        listen
    }

    pub(super) fn covers(&self, notice: &Notice) -> bool {
        notice.params()["_meta"][SUBSCRIPTION_ID] == self.id
    }

    /// Waits until the request ends, and says why it has.
    pub(super) async fn ended(&mut self) -> Error {
        match self.task.join_next().await {
            Some(Ok(Err(error))) => error,
            _ => Error::Closed,
        }
    }
}

/// The server acknowledges what it will send, which may be less than was asked for.
pub(super) fn check_acknowledged<C: Change>(
    acknowledged: &Filter,
    items: &[String],
) -> Result<(), Error> {
    let agreed = acknowledged.notifications.get(C::FILTER).unwrap_or(&Value::Null);
    if C::KEYED.is_none() && *agreed != true {
        return Err(Error::Unsupported(format!("the server sends no `{}`", C::NAME)));
    }
    let agreed_items = agreed.as_array().map(Vec::as_slice).unwrap_or_default();
    for item in items {
        if !agreed_items.contains(&json!(item)) {
            return Err(Error::no_changes_of(item));
        }
    }
    Ok(())
}
