//! A rate limit: the generic cell rate algorithm, on tokio's clock so that tests can pause it.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// Lets one thing through for each interval, and a burst of them after a rest.
pub(crate) struct Pace {
    interval: Duration,
    /// How far ahead of the clock `rested_at` may run.
    credit: Duration,
    /// When all that was let through will have been paid for.
    rested_at: Mutex<Instant>,
}

impl Pace {
    pub(crate) fn new(interval: Duration, burst: u32) -> Self {
        let credit = interval.saturating_mul(burst.saturating_sub(1));
        Self { interval, credit, rested_at: Mutex::new(Instant::now()) }
    }

    /// Lets one through, or says how long to wait. A refusal costs nothing.
    pub(crate) fn take(&self) -> Result<(), Duration> {
        let (now, mut rested_at) = (Instant::now(), self.rested_at.lock());
        let debt = rested_at.saturating_duration_since(now);
        if debt > self.credit {
            return Err(debt - self.credit);
        }
        *rested_at = now.max(*rested_at) + self.interval;
        Ok(())
    }

    /// Whether it is as good as new.
    #[cfg(feature = "http")]
    pub(crate) fn is_rested(&self) -> bool {
        *self.rested_at.lock() <= Instant::now()
    }
}
