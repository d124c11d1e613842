//! What all the requests of one stdio connection, or of one HTTP endpoint, have in common.

use std::sync::Arc;

use mcp_protocol::{Capabilities, Revision, lifecycle::Implementation};
use parking_lot::RwLock;
use serde_json::value::RawValue;

use super::{Router, concurrency::ConcurrencyLimit, shutdown::Shutdown};
use crate::{
    Limits,
    questions::StateKey,
    seam::{HeldBack, MountedTopic},
};

/// What a server was built from.
pub(crate) struct ServerState {
    pub(crate) info: Implementation,
    /// The same as JSON, for every stateless result to carry.
    pub(crate) info_json: Box<RawValue>,
    pub(crate) instructions: Option<String>,
    pub(crate) capabilities: Capabilities,
    pub(crate) router: Router,
    pub(crate) topics: Vec<MountedTopic>,
    pub(crate) held_back: Vec<HeldBack>,
    pub(crate) limits: Limits,
    pub(crate) state_key: RwLock<StateKey>,
}

impl ServerState {
    /// Takes the extensions that `revision` cannot have out of `capabilities`, which are the server's or a client's.
    pub(super) fn hold_back(&self, capabilities: &mut Capabilities, revision: Revision) {
        for HeldBack { extension, needs } in &self.held_back {
            if !revision.has(*needs) {
                capabilities.remove_extension(extension);
            }
        }
    }

    pub(super) fn capabilities_for(&self, revision: Revision) -> Capabilities {
        let mut capabilities = self.capabilities.clone();
        self.hold_back(&mut capabilities, revision);
        capabilities
    }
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
