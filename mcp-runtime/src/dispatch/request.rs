//! The life of one request: admitted within the limits, accepted, run, answered.

use std::sync::Arc;

use mcp_protocol::jsonrpc::Request;

use super::{
    ConnectionState, Dispatched, Headers, Response, accept::accept, call::Admission, run::run,
};
use crate::{Error, Quoted, panic::catch_panic};

/// Starts `request`, which took `size` bytes, or refuses it.
pub(super) async fn dispatch(
    connection: &Arc<ConnectionState>,
    request: &Request<'_>,
    size: usize,
    headers: Option<&dyn Headers>,
) -> Dispatched<Response> {
    match start(connection, request, size, headers).await {
        Ok(dispatched) => dispatched,
        Err(error) => Dispatched::Done(refuse(connection, request, error)),
    }
}

async fn start(
    connection: &Arc<ConnectionState>,
    request: &Request<'_>,
    size: usize,
    headers: Option<&dyn Headers>,
) -> Result<Dispatched<Response>, Error> {
    let concurrency = &connection.dispatcher.concurrency;
    let weight = concurrency.weight(size);
    let quota_permit = connection.quota.acquire(weight)?;
    let running = connection.session.running.begin(&request.id)?;
    let slot = concurrency.acquire(weight).await;
    if running.status.is_cancelled() {
        return Ok(Dispatched::cancelled());
    }

    let admission = Admission { slot: slot?, quota_permit, status: Arc::clone(&running.status) };
    let call = catch_panic(|| accept(connection, request, headers, admission))?;
    Ok(run(call, &request.params, running))
}

fn refuse(connection: &ConnectionState, request: &Request<'_>, error: Error) -> Response {
    let method = &request.method;
    let caller = connection.identity.subject();
    tracing::info!(method = %Quoted(method), caller, why = error.message(), "refused a request");

    let revision = connection.session.revision();
    Response::refusal(Some(request.id.clone()), revision, error.into_wire(method, revision))
}
