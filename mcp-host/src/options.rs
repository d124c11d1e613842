//! The settings of a connection: what the builder collects, and the rest of the crate reads.

use std::{sync::Arc, time::Duration};

use mcp_protocol::{Capabilities, Revision, lifecycle::Implementation, reporting::LogLevel};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// Which way a frame goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the host to the server.
    Sent,
    /// From the server to the host.
    Received,
}

/// A function that is shown every frame.
type WireTap = Arc<dyn Fn(Direction, &str) + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Options {
    pub(crate) info: Implementation,
    pub(crate) capabilities: Capabilities,
    /// The only revision to speak. Without one, it is negotiated.
    pub(crate) pinned_revision: Option<Revision>,
    pub(crate) timeout: Duration,
    pub(crate) log_level: Option<LogLevel>,
    pub(crate) wants_progress: bool,
    pub(crate) tap: Option<WireTap>,
}

impl Options {
    pub(crate) fn new(info: Implementation) -> Self {
        Self {
            info,
            capabilities: Capabilities::default(),
            pinned_revision: None,
            timeout: DEFAULT_TIMEOUT,
            log_level: None,
            wants_progress: false,
            tap: None,
        }
    }
}
