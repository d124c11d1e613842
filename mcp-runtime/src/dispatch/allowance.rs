//! One caller's share of the server: how often they may ask, and how much they may have open.

use std::{sync::Arc, time::Duration};

use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, ErrorKind, Limits, error::RETRY_AFTER_MS, pace::Pace};

pub(crate) struct Allowance {
    per_minute: u32,
    pace: Pace,
    /// Places for requests and streams, and how many there are.
    open: Option<(Arc<Semaphore>, usize)>,
}

/// Held for as long as a request or a stream is open.
pub(crate) type Share = Option<OwnedSemaphorePermit>;

impl Allowance {
    /// For a caller who has the server to themselves, so that the [gate](super::Gate) bounds what is open.
    pub(crate) fn local(limits: &Limits) -> Self {
        Self::new(limits.local_requests_per_minute, None)
    }

    /// For one caller of many.
    #[cfg(feature = "http")]
    pub(crate) fn signed_in(limits: &Limits) -> Self {
        Self::new(limits.requests_per_minute, Some(limits.open_per_caller))
    }

    fn new(per_minute: u32, open: Option<usize>) -> Self {
        let per_minute = per_minute.max(1);
        let places = |most: usize| Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS)));
        Self {
            per_minute,
            pace: Pace::new(Duration::from_secs(60) / per_minute, per_minute),
            open: open.map(|most| (places(most), most)),
        }
    }

    /// Counts one request or stream.
    pub(crate) fn admit(&self) -> Result<Share, Error> {
        self.pace.take().map_err(|wait| {
            let millis = wait.as_micros().div_ceil(1000);
            let message = format!(
                "You are at your limit of {} requests a minute. Try again in {} s.",
                self.per_minute,
                millis.div_ceil(1000)
            );
            Error::new(ErrorKind::Busy, message).with_data(json!({ RETRY_AFTER_MS: millis }))
        })?;
        let Some((places, most)) = &self.open else { return Ok(None) };
        Arc::clone(places).try_acquire_owned().map(Some).map_err(|_| {
            let message = format!(
                "You are at your limit of {most} open requests and streams. Try again when one has ended."
            );
            Error::new(ErrorKind::Busy, message)
        })
    }

    /// Whether forgetting it would give its caller nothing.
    #[cfg(feature = "http")]
    pub(crate) fn is_rested(&self) -> bool {
        self.pace.is_rested()
    }
}
