//! POST: a frame comes in, in a session or standing alone.

use std::sync::Arc;

use http::{HeaderMap, StatusCode, request::Parts};
use mcp_protocol::{
    Feature, Method, Revision, headers,
    jsonrpc::{Frame, Message},
    lifecycle::Initialize,
};
use tokio::sync::oneshot;

use super::{
    Body, Response, endpoint::Shared, exchange::Exchange, intake, media, refusal::Refusal,
};
use crate::{
    Identity,
    dispatch::{Carries, Headers, Outgoing, Started, named_revision},
};

pub(super) async fn handle(
    shared: &Shared,
    request: &Parts,
    body: impl http_body::Body,
    identity: Identity,
) -> Result<Response, Refusal> {
    let (sent, limits) = (&request.headers, &shared.server.0.limits);
    let accepts = media::accepts(sent)?;
    media::check_content_type(sent)?;
    let visitor = shared.visitor(&identity);
    let upload = intake::read(shared, &visitor.allowance, sent, body).await?;
    let frame = Frame::parse(&upload.bytes, limits.nesting, limits.frame_values);

    let named = named_version(sent);
    let is_initialize =
        matches!(&frame, Ok(Frame::Message(Message::Request(it))) if it.method == Initialize::NAME);
    let is_request = matches!(&frame, Ok(Frame::Message(Message::Request(_))));
    // A request gets the error of an unknown version from dispatch, with its id.
    let named = if is_request { named.unwrap_or_default() } else { named? };
    let is_stateless = named.is_some_and(|revision| !revision.has(Feature::Handshake));
    let lease = if is_stateless || is_initialize {
        None
    } else {
        shared.sessions.resume(sent, &identity)?
    };
    let carries = match (accepts.events, &lease) {
        (false, _) => Carries::Responses,
        (true, None) => Carries::Notifications,
        (true, Some(_)) => Carries::Requests,
    };
    let session = lease.as_ref().map_or_else(Arc::default, |lease| Arc::clone(&lease.session));
    let link = shared.link(session, visitor, identity, carries);

    let started = match frame {
        Ok(Frame::Message(Message::Response(_))) if lease.is_none() => {
            return Err(Refusal::new(
                StatusCode::BAD_REQUEST,
                "A response needs the `Mcp-Session-Id` of the session that asked.",
            ));
        }
        Ok(frame) => link.receive(&frame, upload.bytes.len(), Some(sent)).await,
        Err(malformed) => {
            let mut refusal = link.refuse(malformed);
            refusal.revision = named.unwrap_or(refusal.revision);
            Started::Done(Outgoing::One(refusal))
        }
    };
    drop(upload);

    let exchange = Exchange { link: Arc::clone(&link), accepts };
    let (mut response, succeeded) = match started {
        Started::Silent => return Ok(Body::empty(StatusCode::ACCEPTED)),
        Started::Done(answer) => exchange.answer(answer),
        Started::Pending(answer) => {
            let (mut sender, receiver) = oneshot::channel();
            let grace = lease.as_ref().map(|_| limits.drain_timeout).unwrap_or_default();
            shared.gate.tasks.spawn(async move {
                // Hanging up cancels a stateless request. In a session it should not; but nothing could
                // carry the answer any more, so the request gets only a while longer.
                let hung_up = async {
                    sender.closed().await;
                    tokio::time::sleep(grace).await;
                };
                let answer = tokio::select! {
                    biased;
                    answer = answer => answer,
                    () = hung_up => None,
                };
                drop(lease);
                answer.map(|answer| sender.send(answer).is_ok())
            });
            exchange.await_answer(receiver).await
        }
    };
    if is_initialize && succeeded && link.session.client().is_some() {
        let lease = shared.sessions.begin(&link.session, &link.identity)?;
        response
            .headers_mut()
            .extend(lease.id().map(|id| (http::HeaderName::from_static(headers::SESSION_ID), id)));
    }
    Ok(response)
}

/// The revision that `MCP-Protocol-Version` names, if it is there.
pub(super) fn named_version(sent: &HeaderMap) -> Result<Option<Revision>, Refusal> {
    let unclear = |()| {
        Refusal::new(StatusCode::BAD_REQUEST, "Send one `MCP-Protocol-Version`, in plain ASCII.")
    };
    let named =
        sent.single(headers::PROTOCOL_VERSION).map_err(unclear)?.map(named_revision).transpose();
    named.map_err(|unknown| {
        Refusal::of(StatusCode::BAD_REQUEST, &unknown.into_wire("", Revision::LATEST))
    })
}

impl Headers for HeaderMap {
    fn single(&self, name: &str) -> Result<Option<&str>, ()> {
        // There are few, and looking one up by its text would parse and hash that first.
        let mut all = self.iter().filter(|(it, _)| it.as_str() == name).map(|(_, value)| value);
        match (all.next(), all.next()) {
            (None, _) => Ok(None),
            (Some(only), None) => only.to_str().map(|text| Some(text.trim_ascii())).map_err(drop),
            _ => Err(()),
        }
    }
}
