//! From what a request sends back to an HTTP response.
//!
//! The headers are held until the first output. If that is the answer, it goes as JSON, under the status that
//! it calls for. Anything else opens a stream of events, after which the status is 200 for good.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use http::StatusCode;
use mcp_protocol::{
    Feature,
    jsonrpc::{ErrorObject, code},
};
use tokio::sync::oneshot;

use super::{
    body::{Body, Response},
    media::Accepts,
    refusal::advice_header,
};
use crate::{
    connection::{Connection, Outgoing},
    error::{BUSY, FORBIDDEN},
};

/// Proxies cut a connection that is silent for a minute or so.
const KEEP_ALIVE_INTERVAL: Duration = Duration::from_secs(15);
/// Most answers fit, so that their buffer need not grow.
const USUAL_ANSWER_BYTES: usize = 512;

/// One HTTP request, on its way to a response.
pub(super) struct Exchange {
    pub(super) connection: Connection,
    pub(super) accepts: Accepts,
}

pub(super) struct Answered {
    pub(super) response: Response,
    /// Whether the request is known to have failed. On a stream that is not known yet.
    pub(super) has_failed: bool,
}

/// Where a request's answer will arrive. It closes with none if the request is cancelled.
pub(super) type PendingAnswer = oneshot::Receiver<Outgoing>;

impl Exchange {
    /// The response to a request that is over.
    pub(super) fn respond(self, answer: Outgoing) -> Answered {
        let error = error_in(&answer);
        let has_failed = error.is_some();
        let advice = error.and_then(advice_header);
        let status = status(&answer);

        let fits_in_json = self.accepts.json && self.connection.outbox().is_empty();
        if status == StatusCode::OK && !fits_in_json {
            return Answered { response: self.short_stream(Some(answer)), has_failed };
        }
        let mut json = Vec::with_capacity(USUAL_ANSWER_BYTES);
        self.connection.write(answer, &mut json);
        let mut response = Body::json(status, json);
        response.headers_mut().extend(advice);
        Answered { response, has_failed }
    }

    /// The same for a request that is still running.
    pub(super) async fn respond_when_ready(self, mut pending: PendingAnswer) -> Answered {
        let answer = tokio::select! {
            biased;
            answer = &mut pending => answer,
            () = self.output_or_keep_alive(), if self.accepts.events => {
                return Answered { response: self.stream(pending), has_failed: false };
            }
        };
        if let Ok(answer) = answer {
            return self.respond(answer);
        }
        // The request was cancelled.
        let response = if self.accepts.events {
            self.short_stream(None)
        } else {
            Body::empty(StatusCode::NO_CONTENT)
        };
        Answered { response, has_failed: true }
    }

    /// Streams what is in the outbox, and what comes into it, up to the answer.
    pub(super) fn stream(self, pending: PendingAnswer) -> Response {
        let first = self.take_output(None);
        let rest = stream::unfold(Some((self, pending)), |open| async {
            let (exchange, mut pending) = open?;
            tokio::select! {
                biased;
                answer = &mut pending => Some((exchange.take_output(answer.ok()), None)),
                () = exchange.output_or_keep_alive() => {
                    let output = exchange.take_output(None);
                    Some((output, Some((exchange, pending))))
                }
            }
        });
        Body::events(stream::iter([first]).chain(rest.fuse()))
    }

    /// A stream whose events are all there already.
    fn short_stream(&self, answer: Option<Outgoing>) -> Response {
        Body::events(stream::iter([self.take_output(answer)]))
    }

    /// Waits until there is something to send, if only a sign of life.
    async fn output_or_keep_alive(&self) {
        let _ = tokio::time::timeout(KEEP_ALIVE_INTERVAL, self.connection.outbox().filled()).await;
    }

    /// The lines in the outbox, and then `answer`.
    fn take_output(&self, answer: Option<Outgoing>) -> Vec<u8> {
        let outbox = self.connection.outbox();
        if let Some(answer) = answer {
            outbox.push_without_waking(|out| self.connection.write(answer, out));
        }
        let mut lines = Vec::new();
        outbox.take(&mut lines);
        lines
    }
}

fn error_in(answer: &Outgoing) -> Option<&ErrorObject> {
    match answer {
        Outgoing::One(response) => response.error_object(),
        Outgoing::Batch(_) => None,
    }
}

fn status(answer: &Outgoing) -> StatusCode {
    let Outgoing::One(response) = answer else { return StatusCode::OK };
    let Some(error) = response.error_object() else { return StatusCode::OK };
    let is_stateless = !response.revision.has(Feature::Handshake);
    match error.code {
        code::MISSING_CAPABILITY if is_stateless => StatusCode::BAD_REQUEST,
        FORBIDDEN if advice_header(error).is_some() => StatusCode::FORBIDDEN,
        // Any other error of a handler is an answer like a result.
        _ if !response.is_refusal() => StatusCode::OK,
        code::METHOD_NOT_FOUND if is_stateless => StatusCode::NOT_FOUND,
        // In a session, 404 would say that the session is gone.
        code::METHOD_NOT_FOUND => StatusCode::OK,
        FORBIDDEN => StatusCode::FORBIDDEN,
        BUSY => StatusCode::TOO_MANY_REQUESTS,
        code::INTERNAL_ERROR => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::BAD_REQUEST,
    }
}
