//! The methods that subscribe: `subscriptions/listen`, and a pair for each kind of item in the handshake era.

use std::sync::Arc;

use mcp_protocol::{
    Empty, JsonObject, Notification,
    jsonrpc::Fields,
    lifecycle::Cancelled,
    meta::SUBSCRIPTION_ID,
    subscriptions::{Acknowledged, Filter},
};
use serde_json::{Value, json};

use super::{Channel, call::Call, client::ensure_small_enough_to_keep};
use crate::{
    Error, ErrorKind, Quoted, Reply,
    changes::{Subscriber, max_bytes_of},
    seam::MountedTopic,
};

/// How many times as long as its items a request may be. The rest is for its `_meta`, quotes and escapes.
const REQUEST_BYTES_PER_ITEM_BYTE: usize = 4;

/// A `subscriptions/listen` is held for as long as its stream lasts, by middleware too, so it must be small.
pub(super) fn ensure_may_stay_open(call: &Call, params: &Fields<'_>) -> Result<(), Error> {
    ensure_small_enough_to_keep(params, "_meta")?;
    let max_items = call.server().limits.subscribed_items;
    let max_bytes = max_bytes_of(max_items).saturating_mul(REQUEST_BYTES_PER_ITEM_BYTE);
    if params.raw().json().len() <= max_bytes {
        return Ok(());
    }
    let message =
        format!("The limit is {max_items} subscribed items, in a request of {max_bytes} bytes.");
    Err(Error::new(ErrorKind::Busy, message))
}

/// Stays open until the client cancels it or the server closes.
pub(super) async fn listen(call: Arc<Call>, filter: Filter) -> Result<Reply, Error> {
    let connection = &call.connection;
    if connection.channel < Channel::Notifications {
        let message = "A subscription is a stream: accept `text/event-stream`.";
        return Err(Error::invalid_params(message));
    }
    // It does no work, so it gives up its place among the requests in flight.
    *call.slot.lock() = Some(connection.dispatcher.concurrency.acquire_subscription()?);

    let server = call.server();
    let subscriber = Subscriber::new(connection.identity.clone());
    let max_items = server.limits.subscribed_items;
    let accepted = subscriber.subscribe_to_filter(&filter, &server.topics, max_items)?;
    drop(filter);

    let meta = object_of(SUBSCRIPTION_ID, json!(call.id));
    let send = |method: &str, mut params: JsonObject| {
        params.insert("_meta".to_owned(), meta.clone().into());
        call.notify(method, &params);
    };
    send(Acknowledged::NAME, object_of("notifications", accepted.into()));
    let closing = &connection.dispatcher.shutdown.closing;
    closing.run_until_cancelled(connection.deliver_changes(&subscriber, &send)).await;

    if connection.channel == Channel::Multiplexed {
        // On a shared stream there is no stream of its own to close, and the spec wants this instead.
        send(Cancelled::NAME, object_of("requestId", json!(call.id)));
    }
    Ok(Reply::new(Empty {}).meta(Some(meta)))
}

pub(super) fn subscribe(call: &Call, mounted: &MountedTopic, item: &str) -> Result<Reply, Error> {
    let max_items = call.server().limits.subscribed_items;
    let exists = call.connection.subscriber().subscribe_to_item(mounted, item, max_items)?;
    if !exists {
        return Err(Error::not_found(format!("There is no {} to subscribe to.", Quoted(item))));
    }
    Ok(Reply::new(Empty {}))
}

pub(super) fn unsubscribe(call: &Call, mounted: &MountedTopic, item: &str) -> Reply {
    call.connection.subscriber().unsubscribe_from_item(&mounted.topic, item);
    Reply::new(Empty {})
}

fn object_of(key: &str, value: Value) -> JsonObject {
    JsonObject::from_iter([(key.to_owned(), value)])
}
