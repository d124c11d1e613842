//! What all the requests of one stdio connection, or of one HTTP endpoint, have in common.

use std::sync::Arc;

use mcp_protocol::{Capabilities, lifecycle::Implementation};
use parking_lot::RwLock;

use super::{Router, concurrency::ConcurrencyLimit, shutdown::Shutdown};
use crate::{Limits, middleware::Middleware, questions::StateKey, seam::MountedTopic};

/// What a server was built from.
pub(crate) struct ServerState {
    pub(crate) info: Implementation,
    pub(crate) instructions: Option<String>,
    pub(crate) capabilities: Capabilities,
    pub(crate) router: Router,
    pub(crate) topics: Vec<MountedTopic>,
    pub(crate) middleware: Vec<Box<dyn Middleware>>,
    pub(crate) limits: Limits,
    pub(crate) state_key: RwLock<StateKey>,
}

/// A server that is being served. One server can have several, each with limits and a shutdown of its own.
pub(crate) struct Dispatcher {
    pub(super) server: Arc<ServerState>,
    pub(crate) concurrency: ConcurrencyLimit,
    pub(crate) shutdown: Shutdown,
}

impl Dispatcher {
    pub(crate) fn new(server: Arc<ServerState>) -> Self {
        Self {
            concurrency: ConcurrencyLimit::new(&server.limits),
            shutdown: Shutdown::new(server.limits.drain_timeout),
            server,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.server.limits
    }
}
