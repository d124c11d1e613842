//! Progress and log messages: what a handler says on the way to its result.

use std::sync::{Arc, Weak};

use mcp_protocol::{
    Downgrade, Notification,
    reporting::{LogLevel, LogMessage, Progress},
};
use serde_json::Value;

use crate::{Mount, Primitive, dispatch::Call};

/// Lets handlers [log](Reporter::log) to the client, and advertises that.
///
/// The spec deprecates this in favour of stderr, where `tracing` writes, so a server opts in.
#[derive(Debug, Clone, Copy)]
pub struct Logging;

impl Primitive for Logging {
    fn mount(self, mount: &mut Mount) {
        mount.logging();
    }
}

/// Tells the client how a request is going.
///
/// It never waits and never fails. A report is dropped if the client did not ask for it, if the request is
/// over, or if the client is not keeping up.
#[derive(Debug, Clone)]
pub struct Reporter(Weak<Call>);

impl Reporter {
    pub(crate) fn new(call: &Arc<Call>) -> Self {
        Self(Arc::downgrade(call))
    }

    /// Reports that `done` of `total` is done. A figure that has not grown is dropped, as the spec requires;
    /// so a handler that runs again after a question does not report its first steps twice.
    pub fn progress(&self, done: f64, total: Option<f64>, message: Option<&str>) {
        let Some(call) = self.0.upgrade() else { return };
        let Some(token) = call.meta.as_ref().and_then(|meta| meta.progress_token.clone()) else {
            return;
        };
        let mut reported = call.progress.lock();
        if !done.is_finite() || done <= *reported {
            return;
        }
        *reported = done;
        let mut progress = Progress::new(token, done);
        progress.total = total.filter(|total| total.is_finite());
        progress.message = message.map(str::to_owned);
        progress.downgrade(call.revision());
        call.report(Progress::NAME, &progress);
    }

    /// Sends a log message, if the server mounts [`Logging`] and the client wants this `level`.
    pub fn log(&self, level: LogLevel, data: impl Into<Value>) {
        if let Some(call) = self.0.upgrade()
            && call.link.server.0.capabilities.has(&["logging"])
            && call.caller.log_level().is_some_and(|wanted| level >= wanted)
        {
            call.report(LogMessage::NAME, &LogMessage::new(level, data));
        }
    }
}
