//! One caller's quota: how often they may send a request, and how much they may have open.

use std::{sync::Arc, time::Duration};

use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, ErrorKind, Limits, error::RETRY_AFTER_MS, rate_limit::RateLimit};

pub(crate) struct Quota {
    requests_per_minute: u32,
    rate_limit: RateLimit,
    open_requests: OpenLimit,
    /// Apart from the requests, so that a caller at that limit can still send a cancellation or an answer.
    #[cfg(feature = "http")]
    uploads: OpenLimit,
    #[cfg(feature = "http")]
    large_uploads: OpenLimit,
}

/// Held for as long as a request, a stream or an upload is open. None if they have no limit.
pub(crate) type QuotaPermit = Option<OwnedSemaphorePermit>;

impl Quota {
    /// For a caller who has the server to themselves, so that its concurrency limit is bound enough.
    pub(crate) fn local(limits: &Limits) -> Self {
        Self::with_rate(limits.local_requests_per_minute)
    }

    fn with_rate(requests_per_minute: u32) -> Self {
        let requests_per_minute = requests_per_minute.max(1);
        let interval = Duration::from_secs(60) / requests_per_minute;
        Self {
            requests_per_minute,
            rate_limit: RateLimit::new(interval, requests_per_minute),
            open_requests: OpenLimit::Unlimited,
            #[cfg(feature = "http")]
            uploads: OpenLimit::Unlimited,
            #[cfg(feature = "http")]
            large_uploads: OpenLimit::Unlimited,
        }
    }

    /// Counts one stream, or one request of `weight`.
    pub(crate) fn acquire(&self, weight: u32) -> Result<QuotaPermit, Error> {
        self.count_request()?;
        self.open_requests.acquire(weight, "open requests and streams")
    }

    fn count_request(&self) -> Result<(), Error> {
        let Err(wait) = self.rate_limit.try_acquire() else { return Ok(()) };
        let limit = self.requests_per_minute;
        let millis = wait.as_micros().div_ceil(1000);
        let seconds = millis.div_ceil(1000);
        let message = format!(
            "You are at your limit of {limit} requests a minute. Try again in {seconds} s."
        );
        Err(Error::new(ErrorKind::Busy, message).with_data(json!({ RETRY_AFTER_MS: millis })))
    }
}

#[cfg(feature = "http")]
impl Quota {
    /// For one caller of many.
    pub(crate) fn signed_in(limits: &Limits) -> Self {
        Self {
            open_requests: OpenLimit::new(limits.open_per_caller),
            uploads: OpenLimit::new(limits.open_per_caller),
            large_uploads: OpenLimit::new(1),
            ..Self::with_rate(limits.requests_per_minute)
        }
    }

    /// For a body that is about to be read.
    pub(crate) fn acquire_upload(&self) -> Result<QuotaPermit, Error> {
        self.uploads.acquire(1, "bodies on their way")
    }

    /// For a body that turns out to be large. It counts as a request, whatever is in it.
    pub(crate) fn acquire_large_upload(&self) -> Result<QuotaPermit, Error> {
        self.count_request()?;
        self.large_uploads.acquire(1, "large body on its way")
    }

    /// Whether its rate limit is as good as new, so that forgetting it would give its caller nothing.
    pub(crate) fn is_idle(&self) -> bool {
        self.rate_limit.is_idle()
    }
}

/// How many of something a caller may have open.
#[cfg_attr(not(feature = "http"), allow(dead_code))]
enum OpenLimit {
    Unlimited,
    AtMost { max: u32, permits: Arc<Semaphore> },
}

impl OpenLimit {
    #[cfg(feature = "http")]
    fn new(max: usize) -> Self {
        // A semaphore has a greatest size, which is least on 32-bit machines.
        const MAX_PERMITS: u32 = 1 << 24;
        let max = u32::try_from(max).unwrap_or(u32::MAX).min(MAX_PERMITS);
        Self::AtMost { max, permits: Arc::new(Semaphore::new(max as usize)) }
    }

    fn acquire(&self, weight: u32, what: &str) -> Result<QuotaPermit, Error> {
        let Self::AtMost { max, permits } = self else { return Ok(None) };
        let weight = weight.min(*max).max(1);
        if let Ok(permit) = Arc::clone(permits).try_acquire_many_owned(weight) {
            return Ok(Some(permit));
        }
        let message =
            format!("You are at your limit of {max} {what}. Try again when one has ended.");
        Err(Error::new(ErrorKind::Busy, message))
    }
}
