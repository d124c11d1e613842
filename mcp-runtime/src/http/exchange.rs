//! From what a request sends back to an HTTP response.
//!
//! The headers are held until the first output. If that is the answer, it goes as JSON, under the status that
//! it calls for. Anything else opens a stream of events, after which the status is 200 for good.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use http::StatusCode;
use mcp_protocol::{Feature, jsonrpc::code};
use tokio::sync::oneshot;

use super::{Body, Response, media::Accepts, refusal::advice};
use crate::{
    dispatch::{Link, Outgoing},
    error::{BUSY, FORBIDDEN},
};

/// Proxies cut a connection that is silent for a minute or so.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

pub(super) struct Exchange {
    pub(super) link: Arc<Link>,
    pub(super) accepts: Accepts,
}

/// Where a request's answer will arrive. It closes with none if the request is cancelled.
type Coming = oneshot::Receiver<Outgoing>;

impl Exchange {
    /// The response to a request that is over, and whether the request may have succeeded.
    pub(super) fn answer(self, answer: Outgoing) -> (Response, bool) {
        let succeeded = !matches!(&answer, Outgoing::One(response) if response.outcome.is_err());
        let status = status(&answer);
        if status == StatusCode::OK && !(self.accepts.json && self.link.outbox.is_empty()) {
            return (Body::events(stream::iter([self.take(Some(answer))])), succeeded);
        }
        let advice = match &answer {
            Outgoing::One(one) => one.outcome.as_ref().err().and_then(advice),
            Outgoing::Batch(_) => None,
        };
        let mut json = Vec::with_capacity(512);
        answer.write(&self.link.server, &mut json);
        let mut response = Body::json(status, json);
        response.headers_mut().extend(advice);
        (response, succeeded)
    }

    /// The same for a request that is still running.
    pub(super) async fn await_answer(self, mut coming: Coming) -> (Response, bool) {
        let answer = tokio::select! {
            biased;
            answer = &mut coming => answer,
            () = self.stirred(), if self.accepts.events => return (self.stream(coming), true),
        };
        match answer {
            Ok(answer) => self.answer(answer),
            Err(_) if self.accepts.events => (Body::events(stream::iter([self.take(None)])), false),
            Err(_) => (Body::empty(StatusCode::NO_CONTENT), false),
        }
    }

    /// Streams what is in the outbox, and what comes into it, up to the answer.
    pub(super) fn stream(self, coming: Coming) -> Response {
        let first = self.take(None);
        let rest = stream::unfold(Some((self, coming)), |open| async {
            let (this, mut coming) = open?;
            tokio::select! {
                biased;
                answer = &mut coming => Some((this.take(answer.ok()), None)),
                () = this.stirred() => Some((this.take(None), Some((this, coming)))),
            }
        });
        Body::events(stream::iter([first]).chain(rest.fuse()))
    }

    /// Waits until there is something to send, if only a sign of life.
    async fn stirred(&self) {
        let _ = tokio::time::timeout(KEEP_ALIVE, self.link.outbox.filled()).await;
    }

    fn take(&self, answer: Option<Outgoing>) -> Vec<u8> {
        let (outbox, mut lines) = (&self.link.outbox, Vec::new());
        answer.map(|answer| outbox.push_quietly(|out| answer.write(&self.link.server, out)));
        outbox.take(&mut lines);
        lines
    }
}

fn status(answer: &Outgoing) -> StatusCode {
    let Outgoing::One(response) = answer else { return StatusCode::OK };
    let Err(error) = &response.outcome else { return StatusCode::OK };
    let stateless = !response.revision.has(Feature::Handshake);
    match error.code {
        code::MISSING_CAPABILITY if stateless => StatusCode::BAD_REQUEST,
        FORBIDDEN if advice(error).is_some() => StatusCode::FORBIDDEN,
        _ if !response.refused => StatusCode::OK,
        code::METHOD_NOT_FOUND if stateless => StatusCode::NOT_FOUND,
        // In a session, 404 would say that the session is gone.
        code::METHOD_NOT_FOUND => StatusCode::OK,
        FORBIDDEN => StatusCode::FORBIDDEN,
        BUSY => StatusCode::TOO_MANY_REQUESTS,
        code::INTERNAL_ERROR => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::BAD_REQUEST,
    }
}
