//! How long a request may take. Progress can extend that, and a wait for a person does not count.

use std::{
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::{error::Error, questions::ANSWER_TIMEOUT};

/// The waits on one connection that are not the server's fault: for an answer, for a sign-in, or
/// for the end of a `Retry-After`.
#[derive(Default)]
pub(crate) struct Pauses {
    begun: AtomicU64,
    ended: AtomicU64,
}

/// No request of the connection times out for as long as this is kept.
pub(crate) struct Pause(Arc<Pauses>);

impl Pauses {
    pub(crate) fn begin(self: &Arc<Self>) -> Pause {
        self.begun.fetch_add(1, Ordering::Relaxed);
        Pause(Arc::clone(self))
    }

    fn ended(&self) -> u64 {
        self.ended.load(Ordering::Relaxed)
    }

    /// Whether there is one now, or has been one since `ended_before` was read.
    fn any_since(&self, ended_before: u64) -> bool {
        self.begun.load(Ordering::Relaxed) > ended_before
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        self.0.ended.fetch_add(1, Ordering::Relaxed);
    }
}

/// The clock of one request. All its times are counted from `started`.
pub(crate) struct Timer {
    started: Instant,
    timeout: Duration,
    /// Progress extends the timeout as far as this.
    max_timeout: Duration,
    latest_progress: Mutex<Duration>,
}

impl Timer {
    pub(crate) fn start(timeout: Duration, max_timeout: Option<Duration>) -> Self {
        Self {
            started: Instant::now(),
            timeout,
            max_timeout: max_timeout.unwrap_or(timeout),
            latest_progress: Mutex::default(),
        }
    }

    pub(crate) fn note_progress(&self) {
        *self.latest_progress.lock() = self.started.elapsed();
    }

    /// The outcome of `work`, or [`Error::Timeout`].
    pub(crate) async fn run<T>(
        &self,
        pauses: &Pauses,
        work: impl Future<Output = T>,
    ) -> Result<T, Error> {
        let mut work = pin!(work);
        let mut time_left = self.deadline();
        let mut pauses_before = pauses.ended();
        loop {
            if let Ok(outcome) = tokio::time::timeout(time_left, &mut work).await {
                return Ok(outcome);
            }
            let elapsed = self.started.elapsed();
            if self.deadline() > elapsed {
                time_left = self.deadline() - elapsed;
            } else if pauses.any_since(pauses_before) && elapsed < ANSWER_TIMEOUT {
                pauses_before = pauses.ended();
                time_left = self.timeout;
            } else if self.deadline() == self.max_timeout {
                return Err(Error::Timeout(self.max_timeout));
            } else {
                return Err(Error::Timeout(self.timeout));
            }
        }
    }

    fn deadline(&self) -> Duration {
        self.latest_progress.lock().saturating_add(self.timeout).min(self.max_timeout)
    }
}
