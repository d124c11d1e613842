//! How long a request may take. Progress can extend that, and a wait for a person does not count.

use std::{pin::pin, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::{error::Error, questions::ANSWER_TIMEOUT};

/// A timer that is paused just before its end looks again no more often than this.
const MIN_WAIT: Duration = Duration::from_millis(20);

/// Adds up the waits that are not the server's fault: for an answer, for a sign-in, or for the end of
/// a `Retry-After`. Its copies share the sum.
#[derive(Clone, Default)]
pub(crate) struct Pauses(Arc<Mutex<Sum>>);

#[derive(Default)]
struct Sum {
    ended: Duration,
    open: usize,
    open_since: Option<Instant>,
}

/// The time for which this is kept does not count.
pub(crate) struct Pause(Pauses);

impl Pauses {
    pub(crate) fn begin(&self) -> Pause {
        let mut sum = self.0.lock();
        sum.open += 1;
        sum.open_since.get_or_insert_with(Instant::now);
        Pause(self.clone())
    }

    fn total(&self) -> Duration {
        let sum = self.0.lock();
        sum.ended + sum.open_since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

impl Drop for Pause {
    fn drop(&mut self) {
        let mut sum = self.0.0.lock();
        sum.open -= 1;
        if sum.open == 0
            && let Some(since) = sum.open_since.take()
        {
            sum.ended += since.elapsed();
        }
    }
}

/// The clock of one request.
pub(crate) struct Timer {
    started: Instant,
    timeout: Duration,
    /// Progress extends the timeout as far as this.
    max_timeout: Duration,
    latest_progress: Mutex<Duration>,
    pauses: [Pauses; 2],
    paused_before: Duration,
}

impl Timer {
    /// `pauses` are those of the request, and those of its whole connection.
    pub(crate) fn start(
        timeout: Duration,
        max_timeout: Option<Duration>,
        pauses: [Pauses; 2],
    ) -> Self {
        Self {
            started: Instant::now(),
            timeout,
            max_timeout: max_timeout.unwrap_or(timeout),
            latest_progress: Mutex::default(),
            paused_before: pauses.iter().map(Pauses::total).sum(),
            pauses,
        }
    }

    pub(crate) fn note_progress(&self) {
        *self.latest_progress.lock() = self.counted();
    }

    /// The outcome of `work`, or [`Error::Timeout`].
    pub(crate) async fn run<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
        let mut work = pin!(work);
        let mut time_left = self.deadline();
        while !time_left.is_zero() {
            if let Ok(outcome) = tokio::time::timeout(time_left.max(MIN_WAIT), &mut work).await {
                return Ok(outcome);
            }
            time_left = self.deadline().saturating_sub(self.counted());
        }
        let is_at_the_maximum = self.deadline() == self.max_timeout;
        Err(Error::Timeout(if is_at_the_maximum { self.max_timeout } else { self.timeout }))
    }

    /// The time since the start, less the pauses.
    fn counted(&self) -> Duration {
        let paused: Duration = self.pauses.iter().map(Pauses::total).sum();
        let excused = paused.saturating_sub(self.paused_before).min(ANSWER_TIMEOUT);
        self.started.elapsed().saturating_sub(excused)
    }

    fn deadline(&self) -> Duration {
        self.latest_progress.lock().saturating_add(self.timeout).min(self.max_timeout)
    }
}
