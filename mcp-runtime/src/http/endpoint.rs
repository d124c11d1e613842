//! The service: which request goes where.

use std::{
    convert::Infallible,
    fmt,
    sync::Arc,
    task::{self, Poll},
};

use http::{Method, Request, StatusCode, header, request::Parts};
use tokio::sync::Semaphore;

use super::{
    Body, Response, builder::Settings, callers::Callers, post, refusal::Refusal,
    sessions::Sessions, stream,
};
use crate::{
    Identity, Server,
    dispatch::{Carries, Gate, Link, Outbox, Session, Visitor},
    task::BoxFuture,
};

/// What may wait for one client of many.
const MOST_QUEUED_BYTES: usize = 256 << 10;

/// A server's MCP endpoint. Clones are the same endpoint.
#[derive(Clone)]
pub struct Endpoint(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub(super) server: Server,
    pub(super) gate: Arc<Gate>,
    pub(super) sessions: Arc<Sessions>,
    pub(super) callers: Callers,
    pub(super) uploads: Semaphore,
    pub(super) settings: Settings,
}

impl Endpoint {
    /// Refuses new requests, ends subscriptions, and waits for running requests and their actions.
    pub async fn drain(&self) {
        self.0.gate.drain().await;
    }

    /// Verifies the token of every open stream again, and ends those whose token has lapsed.
    ///
    /// Each stream does so by itself once a minute. Call this when you learn that a token was revoked.
    #[cfg(feature = "auth")]
    pub fn recheck_tokens(&self) {
        self.0.settings.bearer.iter().for_each(super::bearer::Bearer::recheck);
    }

    /// `at_mcp` says whether the request's path is the endpoint's own.
    pub(super) async fn handle<B: http_body::Body>(
        &self,
        request: Request<B>,
        at_mcp: bool,
    ) -> Response {
        let ((request, body), settings) = (request.into_parts(), &self.0.settings);
        if matches!(request.method, Method::GET | Method::HEAD)
            && let Some((_, page)) =
                settings.pages.iter().find(|(path, _)| *path == request.uri.path())
        {
            return page().await.map(Body::text);
        }
        let response = match settings.guard.check(&request) {
            Err(refusal) => refusal.into(),
            Ok(cors) => {
                let response = self.0.admit(&request, body, at_mcp).await;
                let mut response = response.unwrap_or_else(Response::from);
                if let Some(cors) = cors {
                    cors.apply(&request, response.headers_mut());
                }
                response
            }
        };
        settings.observers.iter().for_each(|observe| observe(response.status()));
        response
    }
}

impl Shared {
    /// Answers what needs no caller, and finds out who the caller is for the rest.
    async fn admit<B: http_body::Body>(
        &self,
        request: &Parts,
        body: B,
        at_mcp: bool,
    ) -> Result<Response, Refusal> {
        if self.gate.closing.is_cancelled() {
            return Err(Refusal::new(
                StatusCode::SERVICE_UNAVAILABLE,
                "The server is closing. Try again shortly.",
            ));
        }
        if request.method == Method::OPTIONS {
            return Ok(Body::empty(StatusCode::NO_CONTENT));
        }
        #[cfg(feature = "auth")]
        if let Some(metadata) = self.settings.bearer.as_ref().and_then(|it| it.metadata(request)) {
            return Ok(metadata);
        }
        if !at_mcp {
            return Err(Refusal::new(
                StatusCode::NOT_FOUND,
                "There is nothing here. The MCP endpoint is /mcp.",
            ));
        }
        #[cfg(feature = "auth")]
        if let Some(bearer) = &self.settings.bearer {
            // Boxed, so that an endpoint with no tokens does not carry this future around.
            return Box::pin(
                bearer.around(request, |identity| self.route(request, body, identity)),
            )
            .await;
        }
        self.route(request, body, request.extensions.get().cloned().unwrap_or_default()).await
    }

    async fn route<B: http_body::Body>(
        &self,
        request: &Parts,
        body: B,
        identity: Identity,
    ) -> Result<Response, Refusal> {
        if request.method == Method::POST {
            return post::handle(self, request, body, identity).await;
        }
        post::named_version(&request.headers)?;
        // Only the handshake era has other methods, and only in a session.
        match (&request.method, self.sessions.resume(&request.headers, &identity)?) {
            (&Method::GET, Some(lease)) => stream::open(self, request, lease, identity),
            (&Method::DELETE, Some(lease)) => {
                lease.end();
                Ok(Body::empty(StatusCode::NO_CONTENT))
            }
            _ => {
                let why = "Send MCP messages here by POST. GET and DELETE need the `Mcp-Session-Id` of a session.";
                Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, why).header(header::ALLOW, "POST"))
            }
        }
    }

    pub(super) fn visitor(&self, identity: &Identity) -> Arc<Visitor> {
        self.callers.visitor(identity, &self.server.0.limits)
    }

    pub(super) fn link(
        &self,
        session: Arc<Session>,
        visitor: Arc<Visitor>,
        identity: Identity,
        carries: Carries,
    ) -> Arc<Link> {
        let outbox = Outbox::new(self.server.0.limits.queued_output_bytes.min(MOST_QUEUED_BYTES));
        Arc::new(Link {
            server: self.server.clone(),
            gate: Arc::clone(&self.gate),
            session,
            visitor,
            identity,
            outbox,
            carries,
        })
    }
}

impl<B> tower_service::Service<Request<B>> for Endpoint
where
    B: http_body::Body<Data: Send, Error: Send> + Send + 'static,
{
    type Response = Response;
    type Error = Infallible;
    type Future = BoxFuture<Result<Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut task::Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let endpoint = self.clone();
        // The router in front has chosen the path.
        Box::pin(async move { Ok(endpoint.handle(request, true).await) })
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("server", &self.0.server).finish_non_exhaustive()
    }
}
