//! From a frame to its response, on any transport.
//!
//! A transport makes a [`Link`] and hands it frames. What can be answered at once is; only a handler that
//! has to wait becomes a future for the transport to drive.

mod allowance;
pub(crate) mod builtin;
mod call;
mod era;
mod gate;
mod mirror;
mod outbox;
mod request;
mod response;
mod running;
mod session;
mod visitor;

use std::sync::Arc;

use mcp_protocol::{
    Feature, Method, Notification,
    jsonrpc::{ErrorObject, Frame, Malformed, Message, Raw, code},
    lifecycle::{Cancelled, Initialize},
};

#[cfg(feature = "http")]
pub(crate) use self::era::named_revision;
pub(crate) use self::{
    allowance::{Allowance, Share},
    call::Call,
    era::ensure_small,
    gate::Gate,
    mirror::Headers,
    outbox::Outbox,
    response::{Outgoing, Response},
    session::Session,
    visitor::Visitor,
};
use crate::{Identity, Server, task::BoxFuture};

/// A way to one client: a stdio connection, or one HTTP exchange.
pub(crate) struct Link {
    pub(crate) server: Server,
    pub(crate) gate: Arc<Gate>,
    pub(crate) session: Arc<Session>,
    pub(crate) identity: Identity,
    pub(crate) visitor: Arc<Visitor>,
    pub(crate) outbox: Outbox,
    pub(crate) carries: Carries,
}

/// What a link can carry beside responses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "http"), allow(dead_code))]
pub(crate) enum Carries {
    /// Nothing.
    Responses,
    /// Notifications about a request.
    Notifications,
    /// Those, and requests whose answers find their way back.
    Requests,
    /// All of that, for many requests on one stream.
    Everything,
}

/// What became of a frame.
pub(crate) enum Started<T> {
    /// It needs no answer.
    Silent,
    /// This is its answer.
    Done(T),
    /// Its answer will come, unless it is cancelled.
    Pending(BoxFuture<Option<T>>),
}

impl Link {
    /// Takes a frame of `size` bytes. This waits only while the server is at its limit of requests.
    pub(crate) async fn receive(
        self: &Arc<Self>,
        frame: &Frame<'_>,
        size: usize,
        headers: Option<&dyn Headers>,
    ) -> Started<Outgoing> {
        match frame {
            Frame::Message(Message::Request(request)) => {
                request::start(self, request, size, headers, Outgoing::One).await
            }
            Frame::Message(other) => {
                self.hear(other);
                Started::Silent
            }
            Frame::Batch(items) => Box::pin(self.batch(items, headers)).await,
        }
    }

    /// The answer to a frame that is no message.
    pub(crate) fn refuse(&self, malformed: Malformed) -> Response {
        tracing::debug!(error = %malformed.error, "refused a frame");
        Response::refusal(malformed.id, self.session.revision(), malformed.error)
    }

    /// Takes a message that needs no answer.
    fn hear(&self, message: &Message<'_>) {
        match message {
            Message::Response(answer) => self.session.hear_answer(answer),
            Message::Notification { method, params } if method == Cancelled::NAME => {
                if let Ok(Cancelled { request_id, reason, .. }) = params.raw().decode() {
                    tracing::debug!(id = %request_id, reason, "cancelled");
                    if self.session.running.cancel(&request_id) {
                        self.gate.expect_a_slot();
                    }
                }
            }
            _ => {}
        }
    }

    async fn batch(
        self: &Arc<Self>,
        items: &[Raw<'_>],
        headers: Option<&dyn Headers>,
    ) -> Started<Outgoing> {
        let invalid = |id, why: &str| {
            self.refuse(Malformed { id, error: ErrorObject::new(code::INVALID_REQUEST, why) })
        };
        let most = self.server.0.limits.requests_in_flight;
        let refusal = if !self.session.revision().has(Feature::Batches) {
            Some("Only revision 2025-03-26 has batches. Send each message alone.".to_owned())
        } else if items.is_empty() || items.len() > most {
            Some(format!("A batch must hold at least one message, and the limit is {most}."))
        } else {
            None
        };
        if let Some(why) = refusal {
            return Started::Done(Outgoing::One(invalid(None, &why)));
        }

        let (mut responses, mut pending) = (Vec::new(), tokio::task::JoinSet::new());
        for item in items {
            match Message::of_batch(*item) {
                Err(malformed) => responses.push(self.refuse(malformed)),
                Ok(Message::Request(request)) if request.method == Initialize::NAME => {
                    responses.push(invalid(Some(request.id), "`initialize` cannot be in a batch."));
                }
                Ok(Message::Request(request)) => {
                    match request::start(self, &request, item.json().len(), headers, |it| it).await
                    {
                        Started::Silent => {}
                        Started::Done(response) => responses.push(response),
                        Started::Pending(response) => drop(pending.spawn(response)),
                    }
                }
                Ok(other) => self.hear(&other),
            }
        }
        let whole = |all: Vec<Response>| (!all.is_empty()).then_some(Outgoing::Batch(all));
        if pending.is_empty() {
            return whole(responses).map_or(Started::Silent, Started::Done);
        }
        Started::Pending(Box::pin(async move {
            while let Some(response) = pending.join_next().await {
                responses.extend(response.ok().flatten());
            }
            whole(responses)
        }))
    }
}
