//! A rate limit: the generic cell rate algorithm, on tokio's clock so that tests can pause it.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

/// Lets one thing through for each interval, and a burst of them after a quiet time.
pub(crate) struct RateLimit {
    interval: Duration,
    /// How far ahead of the clock `idle_at` may run. This is what allows a burst.
    tolerance: Duration,
    /// When the intervals of all that was let through will have passed.
    idle_at: Mutex<Instant>,
}

impl RateLimit {
    pub(crate) fn new(interval: Duration, burst: u32) -> Self {
        let tolerance = interval.saturating_mul(burst.saturating_sub(1));
        Self { interval, tolerance, idle_at: Mutex::new(Instant::now()) }
    }

    /// Lets one through, or says how long to wait. A refusal costs nothing.
    pub(crate) fn try_acquire(&self) -> Result<(), Duration> {
        let now = Instant::now();
        let mut idle_at = self.idle_at.lock();
        let ahead = idle_at.saturating_duration_since(now);
        if ahead > self.tolerance {
            return Err(ahead - self.tolerance);
        }
        *idle_at = now.max(*idle_at) + self.interval;
        Ok(())
    }

    /// Whether it would allow a whole burst again.
    #[cfg(feature = "http")]
    pub(crate) fn is_idle(&self) -> bool {
        *self.idle_at.lock() <= Instant::now()
    }
}
