//! Graceful shutdown: running requests get some time to finish, and an action that has begun always does.

use std::time::Duration;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub(crate) struct Shutdown {
    drain_timeout: Duration,
    /// Requests that had to wait, and the actions that outlive them.
    pub(crate) tasks: TaskTracker,
    /// Fires when no more input will come. Subscriptions and open questions end at that.
    pub(crate) closing: CancellationToken,
    /// Fires when requests have had their time to finish.
    pub(crate) abandoned: CancellationToken,
}

impl Shutdown {
    pub(super) fn new(drain_timeout: Duration) -> Self {
        Self {
            drain_timeout,
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
            abandoned: CancellationToken::new(),
        }
    }

    /// Gives running requests their time, drops the rest, and waits for every action that has begun.
    pub(crate) async fn drain(&self) {
        self.closing.cancel();
        self.tasks.close();
        let finished = tokio::time::timeout(self.drain_timeout, self.tasks.wait()).await;
        if finished.is_err() {
            tracing::warn!("closing with requests unanswered after {:?}", self.drain_timeout);
            self.abandoned.cancel();
            self.tasks.wait().await;
        }
    }
}
