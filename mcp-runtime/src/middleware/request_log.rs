//! A log line for each request.

use async_trait::async_trait;
use tokio::time::Instant;

use super::{Middleware, Next, Request};
use crate::{Error, ErrorKind, Reply};

const MAX_NAME_CHARS: usize = 200;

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
        let target = self.request.target();
        let name: Option<String> = target.map(|name| name.chars().take(MAX_NAME_CHARS).collect());
        tracing::info!(
            method = self.request.method(),
            name,
            caller = self.request.caller().identity().subject(),
            outcome = self.outcome,
            elapsed = ?self.started.elapsed(),
            "request",
        );
    }
}
