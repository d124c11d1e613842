//! The life of one request: admitted, identified, routed, run, answered.

use std::{future::ready, sync::Arc, task::Poll};

use mcp_protocol::{
    Feature, Revision,
    jsonrpc::{Fields, Request, code},
    meta::RequestMeta,
};
use tracing::{Instrument, Span};

use super::{Call, Carries, Headers, Link, Response, Started, call::Admission, era, mirror};
use crate::{
    Caller, Context, Error, ErrorKind, Quoted, Reply, Route, ask, middleware,
    seam::Era,
    task::{Contained, contain},
};

/// Starts a request, whose response `wrap` turns into what the transport sends.
pub(super) async fn start<T: 'static>(
    link: &Arc<Link>,
    request: &Request<'_>,
    size: usize,
    headers: Option<&dyn Headers>,
    wrap: impl FnOnce(Response) -> T + Send + 'static,
) -> Started<T> {
    let refused = |error| refuse(link, request, error);
    let weight = link.gate.weight(size);
    let entered = link.visitor.allowance.admit(weight).and_then(|share| {
        let running = link.session.running.begin(&request.id)?;
        Ok((share, running))
    });
    let (share, mut running) = match entered {
        Ok(entered) => entered,
        Err(error) => return Started::Done(wrap(refused(error))),
    };
    let slot = match link.gate.admit_now(weight) {
        Some(slot) => Ok(slot),
        None => Box::pin(link.gate.admit_soon(weight)).await,
    };
    if running.status.is_cancelled() {
        return unanswered();
    }
    let admission = slot.map(|slot| Admission { slot, share, status: Arc::clone(&running.status) });
    let call = match admission
        .and_then(|admission| contain(|| accept(link, request, admission, headers)))
    {
        Ok(call) => call,
        Err(error) => return Started::Done(wrap(refused(error))),
    };

    let span = span(&call);
    let mut work = span.in_scope(|| attempt(&call, &request.params));
    match span.in_scope(|| work.poll_inline()) {
        Poll::Ready(outcome) if asks(&call, &outcome) => work = Contained(Box::pin(ready(outcome))),
        Poll::Ready(outcome) => {
            let is_wanted = running.finish();
            return if is_wanted {
                Started::Done(wrap(call.respond(outcome)))
            } else {
                unanswered()
            };
        }
        Poll::Pending => {}
    }

    // From here on the request outlives its frame.
    let params = if call.route.may_ask { request.params.to_static() } else { Fields::default() };
    let finish = async move {
        let outcome = unless_cancelled(&call, run_to_the_end(&call, &params, work)).await?;
        running.finish().then(|| wrap(call.respond(outcome)))
    };
    Started::Pending(Box::pin(finish.instrument(span)))
}

/// What becomes of a request that was cancelled.
fn unanswered<T: 'static>() -> Started<T> {
    Started::Pending(Box::pin(async { None }))
}

/// What `work` gives, unless the client cancels first. If the server stops waiting, an error says so.
async fn unless_cancelled(
    call: &Call,
    work: impl Future<Output = Result<Reply, Error>>,
) -> Option<Result<Reply, Error>> {
    let answer = async {
        let outcome = work.await;
        // On a shared stream, answers that the client is not reading wait here, in their slots.
        if call.link.carries == Carries::Everything {
            call.link.outbox.room().await;
        }
        outcome
    };
    let too_late = "The server closed before this request finished. Check whether it took effect.";
    tokio::select! {
        biased;
        () = call.status.cancelled() => None,
        outcome = answer => Some(outcome),
        () = call.link.gate.abandoned.cancelled() => Some(Err(Error::new(ErrorKind::TimedOut, too_late))),
    }
}

fn refuse(link: &Link, Request { id, method, .. }: &Request<'_>, error: Error) -> Response {
    let (caller, revision) = (link.identity.subject(), link.session.revision());
    tracing::info!(method = %Quoted(method), caller, why = error.message(), "refused a request");
    Response::refusal(Some(id.clone()), revision, error.into_wire(method, revision))
}

/// Everything that is settled before an author's handler runs.
fn accept(
    link: &Arc<Link>,
    Request { id, method, params }: &Request<'_>,
    admission: Admission,
    headers: Option<&dyn Headers>,
) -> Result<Arc<Call>, Error> {
    let (client, meta) = era::introduce(link, method, params, headers)?;
    let stateless = !client.revision.has(Feature::Handshake);
    let headers = headers.filter(|_| stateless);
    if let Some(headers) = headers {
        mirror::check_method(headers, method)?;
    }
    let route = find_route(link, method, client.revision)?;
    if route.authorize.as_ref().is_some_and(|allows| !allows(&link.identity)) {
        return Err(Error::new(ErrorKind::Forbidden, format!("You may not use `{method}`.")));
    }
    link.identity.require_scopes(&route.scopes)?;
    if let Some(headers) = headers {
        mirror::check_params(headers, route, params, &link.identity)?;
    }

    let caller = Caller { identity: link.identity.clone(), client };
    let call = Arc::new(Call::new(link, route, id.clone(), caller, meta, admission));
    if stateless && route.may_ask {
        ask::resume(&call, params)?;
    }
    Ok(call)
}

fn find_route<'a>(
    link: &'a Link,
    method: &str,
    revision: Revision,
) -> Result<&'a Arc<Route>, Error> {
    let era = if revision.has(Feature::Handshake) { Era::Handshake } else { Era::Stateless };
    let message = match link.server.0.routes.get(method) {
        Some(route) if route.era == Era::Both || route.era == era => return Ok(route),
        Some(_) => format!("Revision {revision} has no method `{method}`."),
        None => format!("This server has no method {}.", Quoted(method)),
    };
    Err(Error::protocol(code::METHOD_NOT_FOUND, message))
}

/// One run of the handler, from the top.
fn attempt(call: &Arc<Call>, params: &Fields<'_>) -> Contained<Reply> {
    let cx = Context { call: Arc::clone(call) };
    let work = contain(|| {
        if call.link.server.0.middleware.is_empty() {
            (call.route.start)(params, cx)
        } else {
            Ok(middleware::run(params.to_static(), cx))
        }
    });
    Contained(work.unwrap_or_else(|error| Box::pin(ready(Err(error)))))
}

/// Runs the handler until it asks no more, or until its questions can go out as the result.
async fn run_to_the_end(
    call: &Arc<Call>,
    params: &Fields<'static>,
    mut work: Contained<Reply>,
) -> Result<Reply, Error> {
    loop {
        let outcome = work.await;
        if !asks(call, &outcome) {
            return outcome;
        }
        if !call.revision().has(Feature::Handshake) {
            return ask::suspend(call, params);
        }
        ask::ask_now(call).await?;
        work = attempt(call, params);
    }
}

/// An open question counts though the handler went on without its answer: what it made then is not the result.
fn asks(call: &Call, outcome: &Result<Reply, Error>) -> bool {
    call.interview.lock().has_open_question()
        || outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::InputRequired)
}

/// The span that a handler's own events fall in. It carries the caller's W3C trace context.
fn span(call: &Call) -> Span {
    let trace = |key: &str| {
        call.meta.as_deref().and_then(|meta: &RequestMeta| meta.other.get(key)?.as_str())
    };
    tracing::info_span!(
        "mcp",
        method = call.route.method,
        id = %call.id,
        traceparent = trace("traceparent"),
        tracestate = trace("tracestate"),
        baggage = trace("baggage"),
    )
}
