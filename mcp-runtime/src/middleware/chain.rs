//! The chain of middleware, which ends at a request's handler.

use std::{borrow::Cow, collections::BTreeMap, fmt, sync::Arc};

use async_trait::async_trait;
use mcp_protocol::{
    JsonObject, Method,
    input::InputRequest,
    jsonrpc::{ErrorObject, Fields},
    subscriptions::Listen,
};

use crate::{Caller, Error, Reply, Work, seam::RouteSettings};

/// Code that runs around requests: all of them with [`ServerBuilder::layer`](crate::ServerBuilder::layer), or those of
/// one method with [`Mount::wrap`](crate::Mount::wrap).
#[async_trait]
pub trait Middleware: Send + Sync + 'static {
    /// Answers `request`, usually by way of `next.run().await`.
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error>;
}

/// A request as middleware sees it.
#[derive(Clone)]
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

    /// `error` as the response to this request would carry it, to store or to pass on.
    pub fn error_object(&self, error: Error) -> ErrorObject {
        error.into_wire(self.method, self.caller.client.revision)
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

/// Takes how much is done, of what total, and a message.
pub(crate) type ProgressSink = Box<dyn Fn(f64, Option<f64>, Option<&str>) + Send + Sync>;

/// One request's middleware and its handler. Dispatch implements it.
pub(crate) trait Chain: Send + Sync {
    fn middleware(&self) -> &[Arc<dyn Middleware>];

    fn start_handler(self: Arc<Self>, params: &Fields<'_>) -> Work;

    /// A copy with the answers so far, which its connection cannot cancel.
    fn detach(&self, progress: ProgressSink) -> Arc<dyn Chain>;

    /// The questions that stopped a run which ended in `outcome`. None if that is its result.
    fn take_questions(
        &self,
        outcome: &Result<Reply, Error>,
    ) -> Result<Option<BTreeMap<String, InputRequest>>, Error>;

    fn add_answers(&self, answers: JsonObject);

    /// Nobody waits for the result any more.
    fn cancel(&self);
}

/// The rest of the middleware, and then the handler.
pub struct Next<'a> {
    pub(super) request: &'a Request,
    pub(super) chain: Arc<dyn Chain>,
    /// How much of the middleware has run.
    pub(super) depth: usize,
}

impl<'a> Next<'a> {
    pub(crate) fn new(request: &'a Request, chain: Arc<dyn Chain>) -> Self {
        Self { request, chain, depth: 0 }
    }

    /// Goes on with the request.
    pub async fn run(self) -> Result<Reply, Error> {
        let Self { request, chain, depth } = self;
        let Some(middleware) = chain.middleware().get(depth) else {
            return chain.start_handler(&request.params).await;
        };
        let rest = Self { request, chain: Arc::clone(&chain), depth: depth + 1 };
        middleware.handle(request, rest).await
    }
}

impl fmt::Debug for Next<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Next").field("request", self.request).finish_non_exhaustive()
    }
}
