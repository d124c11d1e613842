//! Code that runs around every request.
//!
//! Middleware wraps each run of a handler. A handler that asks runs several times, and the wait for an
//! answer lies between the runs, in both eras.

use std::{borrow::Cow, fmt, sync::Arc, time::Duration};

use async_trait::async_trait;
use mcp_protocol::{Method, jsonrpc::Fields, subscriptions::Listen};
use tokio::time::Instant;

use crate::{
    Caller, Context, Error, ErrorKind, Reply, Work,
    dispatch::Call,
    task::{Contained, contain},
};

/// Code that runs around every request. Add it with [`ServerBuilder::layer`](crate::ServerBuilder::layer).
#[async_trait]
pub trait Middleware: Send + Sync + 'static {
    /// Answers `request`, usually by way of `next.run().await`.
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error>;
}

/// A request as middleware sees it.
pub struct Request {
    call: Arc<Call>,
    params: Fields<'static>,
}

impl Request {
    /// Its method.
    pub fn method(&self) -> &'static str {
        self.call.route.method
    }

    /// What it is about: the name of a tool or a prompt, the URI of a resource. A completion and a
    /// `subscriptions/listen` have none; what they name is in their [parameters](Self::params).
    pub fn target(&self) -> Option<Cow<'_, str>> {
        self.params.text(self.call.route.subject?)
    }

    /// Its parameters, not yet decoded.
    pub fn params(&self) -> &Fields<'_> {
        &self.params
    }

    /// Who sent it.
    pub fn caller(&self) -> &Caller {
        &self.call.caller
    }

    /// Whether it stays open for as long as the client likes.
    pub fn is_subscription(&self) -> bool {
        self.method() == Listen::NAME
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request").field("method", &self.method()).finish_non_exhaustive()
    }
}

/// The rest of the middleware, and then the handler.
#[derive(Debug)]
pub struct Next<'a> {
    request: &'a Request,
    depth: usize,
    cx: Context,
}

impl Next<'_> {
    /// Goes on with the request.
    pub async fn run(self) -> Result<Reply, Error> {
        let Self { request, depth, cx } = self;
        match request.call.link.server.0.middleware.get(depth) {
            Some(layer) => layer.handle(request, Self { request, depth: depth + 1, cx }).await,
            None => {
                let work = contain(|| (request.call.route.start)(&request.params, cx));
                let outcome = async { Contained(work?).await }.await;
                request.call.interview.lock().ensure_answered().and(outcome)
            }
        }
    }
}

pub(crate) fn run(params: Fields<'static>, cx: Context) -> Work {
    let request = Request { call: Arc::clone(&cx.call), params };
    Box::pin(async move { Next { request: &request, depth: 0, cx }.run().await })
}

/// Fails a request whose handler takes too long. An [action](Context::act) that has begun still
/// finishes, and subscriptions are exempt.
#[derive(Debug, Clone, Copy)]
pub struct Timeout(Duration);

impl Timeout {
    /// Allows each handler `limit`.
    pub fn new(limit: Duration) -> Self {
        Self(limit)
    }
}

#[async_trait]
impl Middleware for Timeout {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        if request.is_subscription() {
            return next.run().await;
        }
        tokio::time::timeout(self.0, next.run()).await.unwrap_or_else(|_| {
            let message =
                format!("`{}` took longer than the limit of {:?}.", request.method(), self.0);
            Err(Error::new(ErrorKind::TimedOut, message))
        })
    }
}

/// Logs each request through `tracing`, at the level `info`: what, for whom, how it ended and how long it
/// took. Arguments and results are left out, since they may be private.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct RequestLog;

#[async_trait]
impl Middleware for RequestLog {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let mut entry = LogEntry { request, started: Instant::now(), outcome: "cancelled" };
        let outcome = next.run().await;
        entry.outcome = outcome_name(&outcome);
        outcome
    }
}

/// How a run of a handler ended, in a word for a log or a label: `ok`, `failed`, `asked` or `error`.
pub fn outcome_name(outcome: &Result<Reply, Error>) -> &'static str {
    match outcome {
        Ok(reply) if reply.is_failure() => "failed",
        Ok(_) => "ok",
        Err(error) if error.kind() == ErrorKind::InputRequired => "asked",
        Err(_) => "error",
    }
}

/// Written when it is dropped, which is all that a cancelled request gets to do.
struct LogEntry<'a> {
    request: &'a Request,
    started: Instant,
    outcome: &'static str,
}

impl Drop for LogEntry<'_> {
    fn drop(&mut self) {
        tracing::info!(
            method = self.request.method(),
            name = self.request.target().map(|it| it.chars().take(200).collect::<String>()),
            caller = self.request.caller().identity().subject(),
            outcome = self.outcome,
            elapsed = ?self.started.elapsed(),
            "request",
        );
    }
}
