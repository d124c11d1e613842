//! How much work may be under way, and how it ends when the server closes.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{Error, ErrorKind, Limits};

/// A place among the requests in flight, or among the open subscriptions.
pub(crate) type Slot = OwnedSemaphorePermit;

/// A request counts once more for each of these, which bounds the memory of those in flight.
const BYTES_PER_SLOT: usize = 256 << 10;

/// How long a request waits for a slot. While requests keep finishing, waiting slows a fast client down and
/// loses nothing. Once they do not, the reader must go on, or it would never hear the cancellation or the
/// answer that frees one.
const PATIENCE: Duration = Duration::from_millis(250);

/// One for a stdio connection, and one for a whole HTTP endpoint.
pub(crate) struct Gate {
    limits: Limits,
    requests: Arc<Semaphore>,
    asking: Arc<Semaphore>,
    subscriptions: Arc<Semaphore>,
    stalled: AtomicBool,
    /// Requests that had to wait, and the actions that outlive them.
    pub(crate) tasks: TaskTracker,
    /// Fires when no more input will come. Subscriptions and open questions end at that.
    pub(crate) closing: CancellationToken,
    /// Fires when requests have had their time to finish.
    pub(crate) abandoned: CancellationToken,
}

impl Gate {
    pub(crate) fn new(limits: &Limits) -> Self {
        let slots = |count: usize| Arc::new(Semaphore::new(count.min(Semaphore::MAX_PERMITS)));
        Self {
            limits: limits.clone(),
            requests: slots(limits.requests_in_flight),
            asking: slots(limits.requests_in_flight),
            subscriptions: slots(limits.subscriptions),
            stalled: AtomicBool::new(false),
            tasks: TaskTracker::new(),
            closing: CancellationToken::new(),
            abandoned: CancellationToken::new(),
        }
    }

    /// How many places a request of `size` bytes takes.
    pub(super) fn weight(&self, size: usize) -> u32 {
        let weight = (1 + size / BYTES_PER_SLOT).min(self.limits.requests_in_flight.max(1));
        u32::try_from(weight).unwrap_or(u32::MAX)
    }

    /// A slot for a request, if one is free.
    pub(super) fn admit_now(&self, weight: u32) -> Option<Slot> {
        let slot = Arc::clone(&self.requests).try_acquire_many_owned(weight).ok()?;
        self.stalled.store(false, Relaxed);
        Some(slot)
    }

    /// A slot for a request, if one is free soon.
    pub(super) async fn admit_soon(&self, weight: u32) -> Result<Slot, Error> {
        let mut slot = None;
        if !self.stalled.load(Relaxed) {
            let wait = Arc::clone(&self.requests).acquire_many_owned(weight);
            slot = tokio::time::timeout(PATIENCE, wait).await.ok().and_then(Result::ok);
        }
        self.stalled.store(slot.is_none(), Relaxed);
        slot.ok_or_else(|| busy(self.limits.requests_in_flight, "requests in flight"))
    }

    /// A request was cancelled and its task is about to let go, so waiting is worth it again.
    pub(super) fn expect_a_slot(&self) {
        self.stalled.store(false, Relaxed);
    }

    /// Moves a request among those that wait for an answer, so that people who take their time hold up nobody.
    pub(crate) fn step_aside(&self, slot: &mut Slot) -> Result<(), Error> {
        if !Arc::ptr_eq(slot.semaphore(), &self.asking) {
            let aside = Arc::clone(&self.asking)
                .try_acquire_many_owned(u32::try_from(slot.num_permits()).unwrap_or(u32::MAX));
            *slot = aside.map_err(|_| {
                busy(self.limits.requests_in_flight, "requests with open questions")
            })?;
        }
        Ok(())
    }

    /// A slot for a stream of change notifications.
    pub(crate) fn admit_subscription(&self) -> Result<Slot, Error> {
        let slot = Arc::clone(&self.subscriptions).try_acquire_owned();
        slot.map_err(|_| busy(self.limits.subscriptions, "open subscriptions"))
    }

    /// Gives running requests their time, drops the rest, and waits for every action that has begun.
    pub(crate) async fn drain(&self) {
        self.closing.cancel();
        self.tasks.close();
        if tokio::time::timeout(self.limits.drain_timeout, self.tasks.wait()).await.is_err() {
            tracing::warn!(
                "closing with requests unanswered after {:?}",
                self.limits.drain_timeout
            );
            self.abandoned.cancel();
            self.tasks.wait().await;
        }
    }
}

fn busy(limit: usize, what: &str) -> Error {
    let message =
        format!("The server is at its limit of {limit} {what}. Try again when one has ended.");
    Error::new(ErrorKind::Busy, message)
}
