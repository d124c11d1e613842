//! GET: the stream on which a session hears of changes.

use std::sync::Arc;

use http::{StatusCode, request::Parts};
use mcp_protocol::jsonrpc::write;
use tokio::sync::oneshot;

use super::{
    Response, endpoint::Shared, exchange::Exchange, media, refusal::Refusal, sessions::Lease,
};
use crate::{Identity, dispatch::Carries};

pub(super) fn open(
    shared: &Shared,
    request: &Parts,
    lease: Lease,
    identity: Identity,
) -> Result<Response, Refusal> {
    let accepts = media::accepts(&request.headers)?;
    if !accepts.events {
        return Err(Refusal::new(StatusCode::NOT_ACCEPTABLE, "Send `Accept: text/event-stream`."));
    }
    let link = shared.link(
        Arc::clone(&lease.session),
        shared.visitor(&identity),
        identity,
        Carries::Notifications,
    );
    let share = link.visitor.allowance.admit(1).map_err(Refusal::busy)?;
    let slot = shared.gate.admit_subscription().map_err(Refusal::busy)?;
    let exchange = Exchange { link: Arc::clone(&link), accepts };

    // No answer ever comes: the stream ends when the sender is dropped.
    let ((mut open, ended), replaced) = (oneshot::channel(), lease.replace_stream());
    shared.gate.tasks.spawn(async move {
        let _held = (share, slot, lease);
        let send = |method: &str, params| link.outbox.send(&write::Call { id: None, method, params });
        tokio::select! {
            biased;
            () = open.closed() => {}
            () = replaced.cancelled() => {}
            () = link.gate.closing.cancelled() => {}
            never = link.session.subscription(&link.identity).deliver(&link.outbox, send) => match never {},
        }
    });
    Ok(exchange.stream(ended))
}
