//! An endpoint's settings.

use std::{fmt, sync::Arc};

use http::StatusCode;

use super::{
    Endpoint, callers::Callers, endpoint::Shared, guard::Guard, intake, sessions::Sessions,
};
use crate::{Server, dispatch::Gate, task::BoxFuture};

type Page = dyn Fn() -> BoxFuture<http::Response<String>> + Send + Sync;

/// An [`Endpoint`] being set up. As it starts out, it serves loopback names alone, and no web page.
#[must_use]
pub struct EndpointBuilder {
    server: Server,
    settings: Settings,
}

pub(super) struct Settings {
    pub(super) guard: Guard,
    #[cfg(feature = "auth")]
    pub(super) bearer: Option<super::bearer::Bearer>,
    pub(super) pages: Vec<(&'static str, Box<Page>)>,
    pub(super) observers: Vec<Box<dyn Fn(StatusCode) + Send + Sync>>,
}

impl Endpoint {
    /// Starts an endpoint for `server`.
    pub fn builder(server: Server) -> EndpointBuilder {
        let settings = Settings {
            guard: Guard::new(),
            #[cfg(feature = "auth")]
            bearer: None,
            pages: Vec::new(),
            observers: Vec::new(),
        };
        EndpointBuilder { server, settings }
    }
}

impl EndpointBuilder {
    /// Also serves requests whose `Host` is `host`: on any port, unless it names one.
    pub fn allow_host(mut self, host: &str) -> Self {
        self.settings.guard.hosts.push(host.trim().to_owned());
        self
    }

    /// Lets pages from `origin`, such as `https://app.example.com`, use the endpoint: it turns CORS on for them.
    pub fn allow_origin(mut self, origin: &str) -> Self {
        self.settings.guard.origins.push(origin.trim().trim_end_matches('/').to_owned());
        self
    }

    /// What your program calls the two settings above, such as its flags. A 403 names the one that would help.
    pub fn setting_names(mut self, host: &'static str, origin: &'static str) -> Self {
        let guard = &mut self.settings.guard;
        (guard.host_setting, guard.origin_setting) = (host, origin);
        self
    }

    /// Requires a bearer token on every request.
    #[cfg(feature = "auth")]
    pub fn auth(mut self, auth: crate::auth::Auth) -> Self {
        self.settings.bearer = Some(super::bearer::Bearer::new(auth));
        self
    }

    /// Answers a GET of `path`, such as `/healthz`, with what `page` returns.
    ///
    /// Probes come by any name and with no token, so neither is checked: put nothing private on a page.
    pub fn page<F>(
        mut self,
        path: &'static str,
        page: impl Fn() -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = http::Response<String>> + Send + 'static,
    {
        self.settings.pages.push((path, Box::new(move || Box::pin(page()))));
        self
    }

    /// Tells `observer` the status of each response but a page's. Middleware never sees a refusal; this does.
    pub fn on_response(mut self, observer: impl Fn(StatusCode) + Send + Sync + 'static) -> Self {
        self.settings.observers.push(Box::new(observer));
        self
    }

    /// Finishes the endpoint.
    pub fn build(self) -> Endpoint {
        let Self { server, settings } = self;
        let limits = &server.0.limits;
        Endpoint(Arc::new(Shared {
            gate: Arc::new(Gate::new(limits)),
            sessions: Arc::new(Sessions::new(limits)),
            callers: Callers::new(limits),
            uploads: intake::budget(limits),
            server,
            settings,
        }))
    }
}

impl fmt::Debug for EndpointBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EndpointBuilder").field("server", &self.server).finish_non_exhaustive()
    }
}
