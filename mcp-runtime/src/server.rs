//! A server: primitives mounted side by side, ready for any transport.

use std::{fmt, sync::Arc};

use mcp_protocol::{Capabilities, Method, lifecycle::Implementation};
use parking_lot::RwLock;

use crate::{
    BuildError, Limits, Mount, Primitive, ask::StateKey, changes::MountedTopic, dispatch::builtin,
    middleware::Middleware, seam::Routes,
};

/// An MCP server. Clones are the same server.
#[derive(Clone)]
pub struct Server(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub(crate) info: Implementation,
    /// `info` as the member of `_meta` that every stateless result carries, encoded once.
    pub(crate) signature: String,
    pub(crate) instructions: Option<String>,
    pub(crate) capabilities: Capabilities,
    pub(crate) routes: Routes,
    pub(crate) topics: Vec<MountedTopic>,
    pub(crate) middleware: Vec<Box<dyn Middleware>>,
    pub(crate) limits: Limits,
    pub(crate) state_key: RwLock<StateKey>,
}

/// A [`Server`] being put together.
#[must_use]
pub struct ServerBuilder {
    info: Implementation,
    instructions: Option<String>,
    mount: Mount,
    middleware: Vec<Box<dyn Middleware>>,
    limits: Limits,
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
        StateKey::new(key).map(|key| *self.0.state_key.write() = key)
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
        self.middleware.push(Box::new(middleware));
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
    pub fn build(mut self) -> Result<Server, BuildError> {
        builtin::mount(&mut self.mount);
        for (method, scope) in self.scopes {
            self.mount.add_scope(method, scope);
        }
        let (capabilities, routes, topics) = self.mount.finish()?;
        let info = serde_json::to_string(&self.info).map_err(BuildError::new)?;
        Ok(Server(Arc::new(Parts {
            signature: format!(r#""{}":{info}"#, mcp_protocol::meta::SERVER_INFO),
            info: self.info,
            instructions: self.instructions,
            capabilities,
            routes,
            topics,
            middleware: self.middleware,
            limits: self.limits,
            state_key: RwLock::new(StateKey::random()?),
        })))
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("info", &self.0.info).finish_non_exhaustive()
    }
}

impl fmt::Debug for ServerBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerBuilder").field("info", &self.info).finish_non_exhaustive()
    }
}
