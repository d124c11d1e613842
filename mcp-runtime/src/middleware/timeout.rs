//! A time limit for handlers.

use std::time::Duration;

use async_trait::async_trait;

use super::{Middleware, Next, Request};
use crate::{Error, ErrorKind, Reply};

/// Fails a request whose handler takes too long. An [action](crate::Context::act) that has begun still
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
        let Self(limit) = self;
        let Ok(outcome) = tokio::time::timeout(*limit, next.run()).await else {
            let message =
                format!("`{}` took longer than the limit of {limit:?}.", request.method());
            return Err(Error::new(ErrorKind::TimedOut, message));
        };
        outcome
    }
}
