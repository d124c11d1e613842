//! Progress and log messages: what a handler says on the way to its result.

use std::sync::{Arc, Weak};

use mcp_protocol::reporting::LogLevel;
use serde_json::Value;

use super::RequestHandle;

/// Tells the client how a request is going.
///
/// It never waits and never fails. A report is dropped if the client did not ask for it, if the request is
/// over, or if the client is not keeping up.
#[derive(Debug, Clone)]
pub struct Reporter {
    request: Weak<dyn RequestHandle>,
}

impl Reporter {
    pub(super) fn new(request: &Arc<dyn RequestHandle>) -> Self {
        Self { request: Arc::downgrade(request) }
    }

    /// Reports that `done` of `total` is done. A figure that has not grown is dropped, as the spec requires;
    /// so a handler that runs again after a question does not report its first steps twice.
    pub fn progress(&self, done: f64, total: Option<f64>, message: Option<&str>) {
        if let Some(request) = self.request.upgrade() {
            request.report_progress(done, total, message);
        }
    }

    /// Sends a log message, if the server mounts [`Logging`](crate::Logging) and the client wants this `level`.
    pub fn log(&self, level: LogLevel, data: impl Into<Value>) {
        if let Some(request) = self.request.upgrade() {
            request.log(level, data.into());
        }
    }
}
