//! The concurrency limit: how many requests, open questions and subscriptions a server holds at once.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, ErrorKind, Limits};

/// A place among the requests in flight, or among the open subscriptions.
pub(crate) type Slot = OwnedSemaphorePermit;

/// A request counts once more for each of these, which bounds the memory of those in flight.
const BYTES_PER_SLOT: usize = 256 << 10;

/// How long a request waits for a slot. While requests keep finishing, waiting slows a fast client down and
/// loses nothing. Once they do not, the reader must go on, or it would never hear the cancellation or the
/// answer that frees one.
const SLOT_TIMEOUT: Duration = Duration::from_millis(250);

pub(crate) struct ConcurrencyLimit {
    max_requests: usize,
    max_subscriptions: usize,
    requests: Arc<Semaphore>,
    /// Requests that wait for an answer count apart, so that people who take their time hold up nobody.
    awaiting_answers: Arc<Semaphore>,
    subscriptions: Arc<Semaphore>,
    /// Whether the last wait for a slot timed out. The next request then does not wait.
    is_stalled: AtomicBool,
}

impl ConcurrencyLimit {
    pub(super) fn new(limits: &Limits) -> Self {
        let slots = |count: usize| Arc::new(Semaphore::new(count.min(Semaphore::MAX_PERMITS)));
        Self {
            max_requests: limits.requests_in_flight,
            max_subscriptions: limits.subscriptions,
            requests: slots(limits.requests_in_flight),
            awaiting_answers: slots(limits.requests_in_flight),
            subscriptions: slots(limits.subscriptions),
            is_stalled: AtomicBool::new(false),
        }
    }

    /// How many requests one of `size` bytes counts as.
    pub(super) fn weight(&self, size: usize) -> u32 {
        let weight = 1 + size / BYTES_PER_SLOT;
        let max_weight = self.max_requests.max(1);
        u32::try_from(weight.min(max_weight)).unwrap_or(u32::MAX)
    }

    /// A slot for a request, if one is free now or soon.
    pub(super) async fn acquire(&self, weight: u32) -> Result<Slot, Error> {
        let slot = match Arc::clone(&self.requests).try_acquire_many_owned(weight) {
            Ok(slot) => Some(slot),
            Err(_) if self.is_stalled.load(Relaxed) => None,
            // Boxed, so that every request need not carry room for the timer.
            Err(_) => Box::pin(self.wait_for_slot(weight)).await,
        };
        self.is_stalled.store(slot.is_none(), Relaxed);
        slot.ok_or_else(|| busy(self.max_requests, "requests in flight"))
    }

    async fn wait_for_slot(&self, weight: u32) -> Option<Slot> {
        let slot = Arc::clone(&self.requests).acquire_many_owned(weight);
        tokio::time::timeout(SLOT_TIMEOUT, slot).await.ok()?.ok()
    }

    /// A request was cancelled and its task is about to let go, so waiting is worth it again.
    pub(super) fn expect_a_free_slot(&self) {
        self.is_stalled.store(false, Relaxed);
    }

    /// Trades `slot` for one among the requests that wait for an answer.
    pub(super) fn move_to_awaiting_answers(&self, slot: &mut Slot) -> Result<(), Error> {
        if Arc::ptr_eq(slot.semaphore(), &self.awaiting_answers) {
            return Ok(());
        }
        let weight = u32::try_from(slot.num_permits()).unwrap_or(u32::MAX);
        let traded = Arc::clone(&self.awaiting_answers).try_acquire_many_owned(weight);
        *slot = traded.map_err(|_| busy(self.max_requests, "requests with open questions"))?;
        Ok(())
    }

    /// A slot for a stream of change notifications.
    pub(crate) fn acquire_subscription(&self) -> Result<Slot, Error> {
        let slot = Arc::clone(&self.subscriptions).try_acquire_owned();
        slot.map_err(|_| busy(self.max_subscriptions, "open subscriptions"))
    }
}

fn busy(limit: usize, what: &str) -> Error {
    let message =
        format!("The server is at its limit of {limit} {what}. Try again when one has ended.");
    Error::new(ErrorKind::Busy, message)
}
