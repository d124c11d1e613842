//! The methods that subscribe: `subscriptions/listen`, and a pair for each kind of item in the handshake era.

use mcp_protocol::{
    Empty, JsonObject, Method, Notification,
    jsonrpc::Fields,
    lifecycle::Cancelled,
    meta::SUBSCRIPTION_ID,
    subscriptions::{Acknowledged, Filter, Listen},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{MountedTopic, Subscription, subscription::ensure_few};
use crate::{
    Context, Error, Quoted, Reply, Route, Work,
    dispatch::{Call, Carries, builtin::done, ensure_small},
    seam::Era,
};

pub(crate) fn routes(topics: &[MountedTopic]) -> Vec<Route> {
    let mut routes = vec![Route::named(Listen::NAME, Era::Stateless, |params, cx| {
        // The request is held for as long as its stream lasts.
        params.get("_meta").map_or(Ok(()), |meta| ensure_small("_meta", meta))?;
        Ok(Box::pin(listen(Route::decode(params)?, cx)))
    })];
    for (index, mounted) in topics.iter().enumerate() {
        let (Some(keyed), topic) = (mounted.topic.keyed(), mounted.topic.clone()) else { continue };
        routes.push(about_an_item(keyed.subscribe, keyed.key, move |params, cx| {
            let (link, item) = (&cx.call.link, item(params, keyed.key)?);
            let (mounted, limit) =
                (&link.server.0.topics[index], link.server.0.limits.subscribed_items);
            if !link.session.subscription(&link.identity).join_item(mounted, &item, limit)? {
                return Err(Error::not_found(format!(
                    "There is no {} to subscribe to.",
                    Quoted(&item)
                )));
            }
            done(Reply::new(Empty {}))
        }));
        routes.push(about_an_item(keyed.unsubscribe, keyed.key, move |params, cx| {
            let link = &cx.call.link;
            link.session.subscription(&link.identity).leave_item(&topic, &item(params, keyed.key)?);
            done(Reply::new(Empty {}))
        }));
    }
    routes
}

fn about_an_item(
    method: &'static str,
    key: &'static str,
    start: impl Fn(&Fields<'_>, Context) -> Result<Work, Error> + Send + Sync + 'static,
) -> Route {
    Route { subject: Some(key), ..Route::named(method, Era::Handshake, start) }
}

fn item(params: &Fields<'_>, key: &str) -> Result<String, Error> {
    let item = params.text(key).map(String::from);
    item.ok_or_else(|| Error::invalid_params(format!("Invalid params: `{key}` must be a string")))
}

/// Stays open until the client cancels it or the server closes.
async fn listen(filter: Filter, cx: Context) -> Result<Reply, Error> {
    let call = &cx.call;
    if call.link.carries < Carries::Notifications {
        return Err(Error::invalid_params(
            "A subscription is a stream: accept `text/event-stream`.",
        ));
    }
    // It does no work, so it gives up its place among the requests in flight.
    *call.slot.lock() = call.link.gate.admit_subscription()?;
    let subscription = Subscription::new(call.link.identity.clone());
    let agreed = join(&subscription, filter, call)?;

    let tag = JsonObject::from_iter([(SUBSCRIPTION_ID.to_owned(), json!(call.id))]);
    let send = |method: &str, mut params: JsonObject| {
        params.insert("_meta".to_owned(), tag.clone().into());
        call.notify(method, &params);
    };
    send(Acknowledged::NAME, JsonObject::from_iter([("notifications".to_owned(), agreed.into())]));
    call.link
        .gate
        .closing
        .run_until_cancelled(subscription.deliver(&call.link.outbox, &send))
        .await;
    if call.link.carries == Carries::Everything {
        // On a shared stream there is no stream of its own to close, and the spec wants this instead.
        send(Cancelled::NAME, JsonObject::from_iter([("requestId".to_owned(), json!(call.id))]));
    }
    Ok(Reply::new(Empty {}).meta(Some(tag)))
}

/// Joins what `filter` asks for, and returns the part of it that exists.
fn join(subscription: &Subscription, filter: Filter, call: &Call) -> Result<JsonObject, Error> {
    let (server, mut agreed) = (&call.link.server.0, JsonObject::new());
    let limit = server.limits.subscribed_items;
    for mounted in &server.topics {
        let key = mounted.topic.filter();
        let invalid =
            |what: &str| Error::invalid_params(format!("`notifications.{key}` must be {what}."));
        match (filter.notifications.get(key), mounted.topic.keyed()) {
            (None | Some(Value::Null), _) | (Some(Value::Bool(false)), None) => {}
            (Some(Value::Bool(true)), None) => {
                agreed
                    .extend(subscription.join_list(mounted).then(|| (key.to_owned(), true.into())));
            }
            (Some(_), None) => return Err(invalid("true or false")),
            (Some(items), Some(_)) => {
                let items =
                    Vec::<&str>::deserialize(items).map_err(|_| invalid("a list of strings"))?;
                ensure_few(items.iter().copied(), limit)?;
                let mut joined = Vec::new();
                for item in items {
                    joined.extend(subscription.join_item(mounted, item, limit)?.then_some(item));
                }
                agreed.insert(key.to_owned(), joined.into());
            }
        }
    }
    Ok(agreed)
}
