//! The service, and its settings.

use std::{
    convert::Infallible,
    fmt,
    sync::Arc,
    task::{self, Poll},
};

use http::{Method, Request, StatusCode, header, request::Parts};
use tokio::sync::Semaphore;

use super::{
    Body, Response, guard::Guard, intake, post, refusal::Refusal, sessions::Sessions, stream,
};
use crate::{
    Identity, Server,
    dispatch::{Carries, Gate, Link, Outbox, Session},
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
    pub(super) uploads: Semaphore,
    guard: Guard,
}

/// An [`Endpoint`] being set up. As it starts out, it serves loopback names alone, and no web page.
#[derive(Debug)]
#[must_use]
pub struct EndpointBuilder {
    server: Server,
    guard: Guard,
}

impl EndpointBuilder {
    /// Also serves requests whose `Host` is `host`: on any port, unless it names one.
    pub fn allow_host(mut self, host: &str) -> Self {
        self.guard.hosts.push(host.trim().to_owned());
        self
    }

    /// Lets pages from `origin`, such as `https://app.example.com`, use the endpoint: it turns CORS on for them.
    pub fn allow_origin(mut self, origin: &str) -> Self {
        self.guard.origins.push(origin.trim().trim_end_matches('/').to_owned());
        self
    }

    /// What your program calls the two settings above, such as its flags. A 403 names the one that would help.
    pub fn setting_names(mut self, host: &'static str, origin: &'static str) -> Self {
        (self.guard.host_setting, self.guard.origin_setting) = (host, origin);
        self
    }

    /// Finishes the endpoint.
    pub fn build(self) -> Endpoint {
        let Self { server, guard } = self;
        let limits = &server.0.limits;
        let (gate, sessions) = (Arc::new(Gate::new(limits)), Arc::new(Sessions::new(limits)));
        Endpoint(Arc::new(Shared {
            uploads: intake::budget(limits),
            server,
            gate,
            sessions,
            guard,
        }))
    }
}

impl Endpoint {
    /// Starts an endpoint for `server`.
    pub fn builder(server: Server) -> EndpointBuilder {
        EndpointBuilder { server, guard: Guard::new() }
    }

    /// Refuses new requests, ends subscriptions, and waits for running requests and their actions.
    pub async fn drain(&self) {
        self.0.gate.drain().await;
    }

    pub(super) async fn handle<B: http_body::Body>(&self, request: Request<B>) -> Response {
        let (request, body) = request.into_parts();
        let cors = match self.0.guard.check(&request) {
            Ok(cors) => cors,
            Err(refusal) => return refusal.into(),
        };
        let mut response = self.0.route(&request, body).await.unwrap_or_else(Response::from);
        if let Some(cors) = cors {
            cors.apply(&request, response.headers_mut());
        }
        response
    }
}

impl Shared {
    async fn route<B: http_body::Body>(
        &self,
        request: &Parts,
        body: B,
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
        let identity = request.extensions.get::<Identity>().cloned().unwrap_or_default();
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

    pub(super) fn link(
        &self,
        session: Arc<Session>,
        identity: Identity,
        carries: Carries,
    ) -> Arc<Link> {
        let outbox = Outbox::new(self.server.0.limits.queued_output_bytes.min(MOST_QUEUED_BYTES));
        Arc::new(Link {
            server: self.server.clone(),
            gate: Arc::clone(&self.gate),
            session,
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
        Box::pin(async move { Ok(endpoint.handle(request).await) })
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("server", &self.0.server).finish_non_exhaustive()
    }
}
