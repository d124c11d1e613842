//! The chain of middleware, which ends at a request's handler.

use std::{borrow::Cow, fmt};

use async_trait::async_trait;
use mcp_protocol::{Method, jsonrpc::Fields, subscriptions::Listen};

use crate::{Caller, Error, Reply, Work, seam::RouteSettings};

/// Code that runs around every request. Add it with [`ServerBuilder::layer`](crate::ServerBuilder::layer).
#[async_trait]
pub trait Middleware: Send + Sync + 'static {
    /// Answers `request`, usually by way of `next.run().await`.
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error>;
}

/// A request as middleware sees it.
pub struct Request {
    method: &'static str,
    subject: Option<&'static str>,
    caller: Caller,
    params: Fields<'static>,
}

impl Request {
    pub(crate) fn new(route: &RouteSettings, caller: Caller, params: Fields<'static>) -> Self {
        Self { method: route.method, subject: route.subject, caller, params }
    }

    /// Its method.
    pub fn method(&self) -> &'static str {
        self.method
    }

    /// What it is about: the name of a tool or a prompt, the URI of a resource. A completion and a
    /// `subscriptions/listen` have none; what they name is in their [parameters](Self::params).
    pub fn target(&self) -> Option<Cow<'_, str>> {
        self.params.text(self.subject?)
    }

    /// Its parameters, not yet decoded.
    pub fn params(&self) -> &Fields<'_> {
        &self.params
    }

    /// Who sent it.
    pub fn caller(&self) -> &Caller {
        &self.caller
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

type Handler<'a> = dyn Fn(&Fields<'_>) -> Work + Send + Sync + 'a;

/// The rest of the middleware, and then the handler.
pub struct Next<'a> {
    request: &'a Request,
    middleware: &'a [Box<dyn Middleware>],
    handler: &'a Handler<'a>,
}

impl<'a> Next<'a> {
    pub(crate) fn new(
        request: &'a Request,
        middleware: &'a [Box<dyn Middleware>],
        handler: &'a Handler<'a>,
    ) -> Self {
        Self { request, middleware, handler }
    }

    /// Goes on with the request.
    pub async fn run(self) -> Result<Reply, Error> {
        match self.middleware.split_first() {
            Some((first, rest)) => {
                first.handle(self.request, Self { middleware: rest, ..self }).await
            }
            None => (self.handler)(&self.request.params).await,
        }
    }
}

impl fmt::Debug for Next<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Next").field("request", self.request).finish_non_exhaustive()
    }
}
