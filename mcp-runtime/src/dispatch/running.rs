//! The requests of one client that are running, so that they can be cancelled.
//!
//! A request takes its id before anything else is done for it. On several threads, its cancellation or a second
//! request with its id may arrive at any moment.

use std::{
    collections::hash_map::Entry,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use mcp_protocol::jsonrpc::{RequestId, code};
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::Error;

#[derive(Default)]
pub(super) struct RunningRequests {
    by_id: Mutex<foldhash::HashMap<RequestId, Arc<Status>>>,
}

/// How far a request has come.
#[derive(Default)]
pub(super) struct Status {
    /// Whether it was answered or cancelled. Nothing is sent for it after that.
    is_over: AtomicBool,
    is_cancelled: AtomicBool,
    cancellation: Notify,
}

/// A request's entry among the running ones. It goes when this is dropped.
pub(super) struct Running {
    all: Arc<RunningRequests>,
    /// None once the entry has gone.
    id: Option<RequestId>,
    pub(super) status: Arc<Status>,
}

impl RunningRequests {
    /// Enters a request, unless one with its id is running.
    pub(super) fn begin(self: &Arc<Self>, id: &RequestId) -> Result<Running, Error> {
        let status = match self.by_id.lock().entry(id.clone()) {
            Entry::Vacant(vacant) => Arc::clone(vacant.insert(Arc::default())),
            Entry::Occupied(_) => {
                let message =
                    "A request with this id is still running. Give each request its own id.";
                return Err(Error::protocol(code::INVALID_REQUEST, message));
            }
        };
        Ok(Running { all: Arc::clone(self), id: Some(id.clone()), status })
    }

    /// False if no such request is running.
    pub(super) fn cancel(&self, id: &RequestId) -> bool {
        let Some(status) = self.by_id.lock().remove(id) else { return false };
        status.cancel();
        true
    }

    #[cfg(feature = "http")]
    pub(super) fn cancel_all(&self) {
        let all = std::mem::take(&mut *self.by_id.lock());
        for status in all.values() {
            status.cancel();
        }
    }
}

impl Status {
    pub(super) fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Acquire)
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Acquire)
    }

    pub(super) async fn cancelled(&self) {
        self.cancellation.notified().await;
    }

    pub(super) fn cancel(&self) {
        self.is_over.store(true, Ordering::Release);
        self.is_cancelled.store(true, Ordering::Release);
        // It is kept for a waiter who comes later.
        self.cancellation.notify_one();
    }
}

impl Running {
    /// Ends the request. False if it was cancelled first, and so gets no answer.
    pub(super) fn finish(&mut self) -> bool {
        self.status.is_over.store(true, Ordering::Release);
        let Some(id) = self.id.take() else { return false };
        match self.all.by_id.lock().entry(id) {
            // After a cancellation, the id may belong to a newer request.
            Entry::Occupied(entry) if Arc::ptr_eq(entry.get(), &self.status) => {
                entry.remove();
                true
            }
            _ => false,
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.finish();
    }
}
