//! JSON-RPC batches, which only revision 2025-03-26 has.

use std::sync::Arc;

use mcp_protocol::{
    Feature, Method,
    jsonrpc::{ErrorObject, Malformed, Message, Raw, RequestId, code},
    lifecycle::Initialize,
};
use tokio::task::JoinSet;

use super::{ConnectionState, Dispatched, Headers, Outgoing, Response, request};

pub(super) async fn dispatch(
    connection: &Arc<ConnectionState>,
    items: &[Raw<'_>],
    headers: Option<&dyn Headers>,
) -> Dispatched<Outgoing> {
    if let Err(why) = check(connection, items) {
        return Dispatched::Done(Outgoing::One(refuse(connection, None, &why)));
    }

    let mut responses = Vec::new();
    let mut pending = JoinSet::new();
    for item in items {
        match dispatch_item(connection, *item, headers).await {
            Dispatched::Accepted => {}
            Dispatched::Done(response) => responses.push(response),
            Dispatched::Pending(response) => {
                pending.spawn(response);
            }
        }
    }

    if pending.is_empty() {
        return into_frame(responses).map_or(Dispatched::Accepted, Dispatched::Done);
    }
    Dispatched::Pending(Box::pin(async move {
        while let Some(finished) = pending.join_next().await {
            if let Ok(Some(response)) = finished {
                responses.push(response);
            }
        }
        into_frame(responses)
    }))
}

fn check(connection: &ConnectionState, items: &[Raw<'_>]) -> Result<(), String> {
    if !connection.session.revision().has(Feature::Batches) {
        return Err("Only revision 2025-03-26 has batches. Send each message alone.".to_owned());
    }
    let limit = connection.server().limits.requests_in_flight;
    if items.is_empty() || items.len() > limit {
        return Err(format!("A batch must hold at least one message, and the limit is {limit}."));
    }
    Ok(())
}

async fn dispatch_item(
    connection: &Arc<ConnectionState>,
    item: Raw<'_>,
    headers: Option<&dyn Headers>,
) -> Dispatched<Response> {
    match Message::of_batch(item) {
        Err(malformed) => Dispatched::Done(connection.refuse(malformed)),
        Ok(Message::Request(request)) if request.method == Initialize::NAME => {
            let why = "`initialize` cannot be in a batch.";
            Dispatched::Done(refuse(connection, Some(request.id), why))
        }
        Ok(Message::Request(request)) => {
            request::dispatch(connection, &request, item.json().len(), headers).await
        }
        Ok(other) => {
            connection.receive_one_way(&other);
            Dispatched::Accepted
        }
    }
}

/// A batch of nothing but notifications gets no answer, not even an empty one.
fn into_frame(responses: Vec<Response>) -> Option<Outgoing> {
    if responses.is_empty() { None } else { Some(Outgoing::Batch(responses)) }
}

fn refuse(connection: &ConnectionState, id: Option<RequestId>, why: &str) -> Response {
    connection.refuse(Malformed { id, error: ErrorObject::new(code::INVALID_REQUEST, why) })
}
