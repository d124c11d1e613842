//! One caller's share of the server: how often they may ask, and how much they may have open.

use std::{sync::Arc, time::Duration};

use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, ErrorKind, Limits, error::RETRY_AFTER_MS, pace::Pace};

pub(crate) struct Allowance {
    per_minute: u32,
    pace: Pace,
    /// None for a caller who has the server to themselves, so that the [gate](super::Gate) is bound enough.
    places: Option<Places>,
}

#[cfg_attr(not(feature = "http"), allow(dead_code))]
struct Places {
    most: u32,
    open: Arc<Semaphore>,
    /// Apart from the others, so that a caller at the limit can still send a cancellation or an answer.
    uploads: Arc<Semaphore>,
    large_upload: Arc<Semaphore>,
}

/// Held for as long as a request, a stream or an upload is open.
pub(crate) type Share = Option<OwnedSemaphorePermit>;

impl Allowance {
    pub(crate) fn local(limits: &Limits) -> Self {
        Self::new(limits.local_requests_per_minute, None)
    }

    fn new(per_minute: u32, places: Option<Places>) -> Self {
        let per_minute = per_minute.max(1);
        Self {
            per_minute,
            pace: Pace::new(Duration::from_secs(60) / per_minute, per_minute),
            places,
        }
    }

    /// Counts one stream, or one request that takes `weight` places.
    pub(crate) fn admit(&self, weight: u32) -> Result<Share, Error> {
        self.count()?;
        self.places
            .as_ref()
            .map(|it| take(&it.open, weight, it.most, "open requests and streams"))
            .transpose()
    }

    fn count(&self) -> Result<(), Error> {
        self.pace.take().map_err(|wait| {
            let millis = wait.as_micros().div_ceil(1000);
            let message = format!(
                "You are at your limit of {} requests a minute. Try again in {} s.",
                self.per_minute,
                millis.div_ceil(1000)
            );
            Error::new(ErrorKind::Busy, message).with_data(json!({ RETRY_AFTER_MS: millis }))
        })
    }
}

#[cfg(feature = "http")]
impl Allowance {
    /// For one caller of many.
    pub(crate) fn signed_in(limits: &Limits) -> Self {
        let most = u32::try_from(limits.open_per_caller).unwrap_or(u32::MAX).min(1 << 24);
        let [open, uploads, large_upload] =
            [most, most, 1].map(|it| Arc::new(Semaphore::new(it as usize)));
        Self::new(limits.requests_per_minute, Some(Places { most, open, uploads, large_upload }))
    }

    /// For a body that is about to be read.
    pub(crate) fn admit_upload(&self) -> Result<Share, Error> {
        self.places
            .as_ref()
            .map(|it| take(&it.uploads, 1, it.most, "bodies on their way"))
            .transpose()
    }

    /// For a body that turns out to be large. It counts as a request, whatever is in it.
    pub(crate) fn admit_large_upload(&self) -> Result<Share, Error> {
        self.count()?;
        self.places
            .as_ref()
            .map(|it| take(&it.large_upload, 1, 1, "large body on its way"))
            .transpose()
    }

    /// Whether forgetting it would give its caller nothing.
    pub(crate) fn is_rested(&self) -> bool {
        self.pace.is_rested()
    }
}

fn take(
    places: &Arc<Semaphore>,
    count: u32,
    most: u32,
    what: &str,
) -> Result<OwnedSemaphorePermit, Error> {
    Arc::clone(places).try_acquire_many_owned(count.min(most.max(1))).map_err(|_| {
        Error::new(
            ErrorKind::Busy,
            format!("You are at your limit of {most} {what}. Try again when one has ended."),
        )
    })
}
