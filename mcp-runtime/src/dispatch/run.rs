//! Running a request's handler, and again after each round of questions.

use std::{future::ready, sync::Arc, task::Poll};

use mcp_protocol::jsonrpc::Fields;
use serde_json::Value;
use tracing::{Instrument, Span};

use super::{
    Channel, Dispatched, Response,
    call::Call,
    chain::{is_asking, start},
    input_required,
    running::Running,
    server_requests,
};
use crate::{Error, ErrorKind, Reply, panic::CatchPanic, seam::RequestHandle};

/// Runs the handler as far as it gets without waiting. For most, that is to their end.
pub(super) fn run(
    call: Arc<Call>,
    params: &Fields<'_>,
    mut running: Running,
) -> Dispatched<Response> {
    let span = span(&call);
    let mut work = span.in_scope(|| start(&call, params));
    if let Poll::Ready(outcome) = span.in_scope(|| work.poll_once()) {
        if !is_asking(&call, &outcome) {
            return match respond(&call, outcome, &mut running) {
                Some(response) => Dispatched::Done(response),
                None => Dispatched::cancelled(),
            };
        }
        work = CatchPanic::new(Box::pin(ready(outcome)));
    }

    // From here on the request outlives its frame. Only a handler that may ask needs its parameters again.
    let params = if call.route.settings.may_ask { params.to_static() } else { Fields::default() };
    let finish = async move {
        let outcome = unless_cancelled(&call, run_to_the_end(&call, &params, work)).await?;
        respond(&call, outcome, &mut running)
    };
    Dispatched::Pending(Box::pin(finish.instrument(span)))
}

/// None if the request was cancelled meanwhile.
fn respond(call: &Call, outcome: Result<Reply, Error>, running: &mut Running) -> Option<Response> {
    let is_wanted = running.finish();
    is_wanted.then(|| call.respond(outcome))
}

/// Runs the handler until it asks no more, or until its questions can go out as the result.
async fn run_to_the_end(
    call: &Arc<Call>,
    params: &Fields<'static>,
    mut work: CatchPanic<Reply>,
) -> Result<Reply, Error> {
    loop {
        let outcome = work.await;
        if !is_asking(call, &outcome) {
            return outcome;
        }
        if call.is_stateless() {
            return input_required::suspend(call, params);
        }
        server_requests::ask(call).await?;
        work = start(call, params);
    }
}

/// What `work` gives, unless the client cancels first. If the server stops waiting, an error says so.
async fn unless_cancelled(
    call: &Call,
    work: impl Future<Output = Result<Reply, Error>>,
) -> Option<Result<Reply, Error>> {
    let connection = &call.connection;
    let outcome = async {
        let outcome = work.await;
        // On a shared stream, answers that the client is not reading wait here, in their slots.
        if connection.channel == Channel::Multiplexed {
            connection.outbox.wait_for_room().await;
        }
        outcome
    };
    tokio::select! {
        biased;
        () = call.status.cancelled() => None,
        outcome = outcome => Some(outcome),
        () = connection.dispatcher.shutdown.abandoned.cancelled() => Some(Err(abandoned())),
    }
}

fn abandoned() -> Error {
    let message = "The server closed before this request finished. Check whether it took effect.";
    Error::new(ErrorKind::TimedOut, message)
}

/// The span that a handler's own events fall in. It carries the caller's W3C trace context.
fn span(call: &Call) -> Span {
    let meta_text = |key: &str| call.meta(key).and_then(Value::as_str);
    tracing::info_span!(
        "mcp",
        method = call.method(),
        id = %call.id,
        traceparent = meta_text("traceparent"),
        tracestate = meta_text("tracestate"),
        baggage = meta_text("baggage"),
    )
}
