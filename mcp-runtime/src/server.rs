//! A server: primitives mounted side by side, ready for any transport.

use std::{fmt, sync::Arc};

use mcp_protocol::{Method, lifecycle::Implementation};
use parking_lot::RwLock;

use crate::{
    BuildError, Limits, Mount, Primitive,
    dispatch::{Dispatcher, Router, ServerState},
    middleware::Middleware,
    questions::StateKey,
    seam::Mounted,
};

/// An MCP server. Clones are the same server.
#[derive(Clone)]
pub struct Server {
    state: Arc<ServerState>,
}

/// A [`Server`] being put together.
#[must_use]
pub struct ServerBuilder {
    info: Implementation,
    instructions: Option<String>,
    mount: Mount,
    middleware: Vec<Arc<dyn Middleware>>,
    limits: Limits,
    /// Methods, each with a scope to require for it.
    scopes: Vec<(&'static str, &'static str)>,
}

impl Server {
    /// Starts a server that calls itself `info`.
    pub fn builder(info: Implementation) -> ServerBuilder {
        ServerBuilder {
            info,
            instructions: None,
            mount: Mount::new(),
            middleware: Vec::new(),
            limits: Limits::default(),
            scopes: Vec::new(),
        }
    }

    /// Signs `requestState` with `key` from now on: at least 32 secret bytes.
    ///
    /// With a key that lasts, a question outlives a restart, and replicas can finish each other's. Until this is
    /// called, a server has a random key of its own.
    pub fn set_state_key(&self, key: &[u8]) -> Result<(), BuildError> {
        *self.state.state_key.write() = StateKey::new(key)?;
        Ok(())
    }

    /// What a transport serves it through.
    pub(crate) fn dispatcher(&self) -> Arc<Dispatcher> {
        Arc::new(Dispatcher::new(Arc::clone(&self.state)))
    }
}

impl ServerBuilder {
    /// Mounts a primitive. The server advertises what was mounted, and nothing else.
    pub fn with(mut self, primitive: impl Primitive) -> Self {
        primitive.mount(&mut self.mount);
        self
    }

    /// Tells a model how the server's pieces go together.
    pub fn instructions(mut self, instructions: impl Into<String>) -> Self {
        self.instructions = Some(instructions.into());
        self
    }

    /// Wraps every request in `middleware`. The first one added is the outermost.
    pub fn layer(mut self, middleware: impl Middleware) -> Self {
        self.middleware.push(Arc::new(middleware));
        self
    }

    /// Changes some of the [`Limits`].
    pub fn limits(mut self, change: impl FnOnce(&mut Limits)) -> Self {
        change(&mut self.limits);
        self
    }

    /// Adds a [scope](crate::Route::scope) to the route of a method that some primitive mounts.
    pub fn scope<M: Method>(mut self, _method: M, scope: &'static str) -> Self {
        self.scopes.push((M::NAME, scope));
        self
    }

    /// Finishes the server, unless a name is taken twice or a primitive found a mistake.
    pub fn build(self) -> Result<Server, BuildError> {
        let Mounted { capabilities, routes, topics, wrappers, held_back, mut mistakes } =
            self.mount.finish();
        let router =
            Router::new(routes, &topics, &self.scopes, &self.middleware, wrappers, &mut mistakes);
        if !mistakes.is_empty() {
            return Err(BuildError::new(mistakes.join("; ")));
        }
        let state = ServerState {
            info_json: serde_json::value::to_raw_value(&self.info).map_err(BuildError::new)?,
            info: self.info,
            instructions: self.instructions,
            capabilities,
            router,
            topics,
            held_back,
            limits: self.limits,
            state_key: RwLock::new(StateKey::random()?),
        };
        Ok(Server { state: Arc::new(state) })
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("info", &self.state.info).finish_non_exhaustive()
    }
}

impl fmt::Debug for ServerBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerBuilder").field("info", &self.info).finish_non_exhaustive()
    }
}
