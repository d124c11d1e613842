//! The life of one request: admitted, identified, routed, run, answered.

use std::{sync::Arc, task::Poll};

use mcp_protocol::{
    Feature, Revision,
    jsonrpc::{Fields, Request, code},
    meta::RequestMeta,
};
use tracing::{Instrument, Span};

use super::{Call, Carries, Headers, Link, Response, Share, Started, era, gate::Slot, mirror};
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
    let weight = link.gate.weight(size);
    let place = match link.visitor.allowance.admit(weight) {
        Ok(share) => match link.gate.admit_now(weight) {
            Some(slot) => Ok((slot, share)),
            None => Box::pin(link.gate.admit_soon(weight)).await.map(|slot| (slot, share)),
        },
        Err(refusal) => Err(refusal),
    };
    let call = match place.and_then(|place| contain(|| accept(link, request, place, headers))) {
        Ok(call) => call,
        Err(error) => return Started::Done(wrap(refuse(link, request, error))),
    };

    let span = span(&call);
    let mut work = span.in_scope(|| attempt(&call, &request.params));
    match span.in_scope(|| work.poll_inline()) {
        Poll::Ready(outcome) if !asks(&outcome) => {
            return Started::Done(wrap(call.respond(outcome)));
        }
        Poll::Ready(outcome) => work = Contained(Box::pin(std::future::ready(outcome))),
        Poll::Pending => {}
    }

    // From here on the request outlives its frame.
    let params = if call.route.may_ask { request.params.to_static() } else { Fields::default() };
    let running = link.session.register(&call);
    let finish = async move {
        let answer = async {
            let outcome = run_to_the_end(&call, &params, work).await;
            // On a shared stream, answers that the client is not reading wait here, in their slots.
            if call.link.carries == Carries::Everything {
                call.link.outbox.room().await;
            }
            outcome
        };
        running.unless_cancelled(answer).await.map(|outcome| wrap(call.respond(outcome)))
    };
    Started::Pending(Box::pin(finish.instrument(span)))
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
    place: (Slot, Share),
    headers: Option<&dyn Headers>,
) -> Result<Arc<Call>, Error> {
    if link.session.is_running(id) {
        let message = "A request with this id is still running. Give each request its own id.";
        return Err(Error::protocol(code::INVALID_REQUEST, message));
    }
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
    let call = Arc::new(Call::new(link, route, id.clone(), caller, meta, place));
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
    Contained(work.unwrap_or_else(|error| Box::pin(std::future::ready(Err(error)))))
}

/// Runs the handler until it asks no more, or until its questions can go out as the result.
async fn run_to_the_end(
    call: &Arc<Call>,
    params: &Fields<'static>,
    mut work: Contained<Reply>,
) -> Result<Reply, Error> {
    loop {
        let outcome = work.await;
        if !asks(&outcome) {
            return outcome;
        }
        if !call.revision().has(Feature::Handshake) {
            return ask::suspend(call, params);
        }
        ask::ask_now(call).await?;
        work = attempt(call, params);
    }
}

fn asks(outcome: &Result<Reply, Error>) -> bool {
    outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::InputRequired)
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
