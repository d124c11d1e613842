//! The settings of a connection, which the builder collects, and those of one seat's requests.

use std::{sync::Arc, time::Duration};

use mcp_protocol::{
    Capabilities, Revision,
    lifecycle::Implementation,
    reporting::{LogLevel, Progress},
};

use crate::questions::{Handlers, Queues};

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
    pub(crate) handlers: Handlers,
    #[cfg(feature = "validation")]
    pub(crate) checks_schemas: bool,
    /// Set if this is one of several servers.
    pub(crate) membership: Option<Membership>,
}

#[derive(Clone)]
pub(crate) struct Membership {
    pub(crate) name: Arc<str>,
    /// Where the questions of all those servers wait.
    pub(crate) questions: Arc<Queues>,
}

/// A function that is told how far one request has come.
pub(crate) type ProgressHandler = Arc<dyn Fn(&Progress) + Send + Sync>;

/// What a seat sets for its own requests.
#[derive(Clone, Default)]
pub(crate) struct RequestOptions {
    /// In place of the connection's.
    pub(crate) timeout: Option<Duration>,
    pub(crate) max_timeout: Option<Duration>,
    pub(crate) on_progress: Option<ProgressHandler>,
}

impl RequestOptions {
    /// For a further request that the host makes on behalf of the seat's own.
    pub(crate) fn timeout_alone(&self) -> Self {
        Self { timeout: self.timeout, ..Self::default() }
    }

    pub(crate) fn wants_progress(&self) -> bool {
        self.max_timeout.is_some() || self.on_progress.is_some()
    }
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
            handlers: Handlers::default(),
            #[cfg(feature = "validation")]
            checks_schemas: false,
            membership: None,
        }
    }

    /// The name that the server has among several.
    pub(crate) fn server_name(&self) -> Option<Arc<str>> {
        self.membership.as_ref().map(|membership| Arc::clone(&membership.name))
    }
}
