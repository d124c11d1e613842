//! Frames waiting for the one writer that owns the output.

use std::{
    future::poll_fn,
    pin::pin,
    task::{Poll, ready},
};

use mcp_protocol::jsonrpc::write;
use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::Notify;

/// A buffer that has grown past this is shrunk before it is used again.
const MAX_KEPT_CAPACITY: usize = 256 << 10;

/// Whole frames, a line each. Anyone may append; the writer takes all there is in one go.
pub(crate) struct Outbox {
    lines: Mutex<Vec<u8>>,
    max_bytes: usize,
    filled: Notify,
    emptied: Notify,
}

impl Outbox {
    pub(crate) fn new(max_bytes: usize) -> Self {
        Self { lines: Mutex::default(), max_bytes, filled: Notify::new(), emptied: Notify::new() }
    }

    /// Appends the frame that `write` writes, and wakes the writer.
    pub(crate) fn push(&self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.push_without_waking(write) > 0 {
            self.filled.notify_one();
        }
    }

    /// The same for a caller in the writer's own task, which polls the writer next; waking that task would
    /// cost two system calls. Returns how many bytes wait now.
    pub(crate) fn push_without_waking(&self, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let mut lines = self.lines.lock();
        let before = lines.len();
        write(&mut lines);
        if lines.len() > before {
            lines.push(b'\n');
        }
        lines.len()
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        self.send_if(|| true, message);
    }

    pub(crate) fn notify(&self, method: &str, params: &impl Serialize) {
        self.send(&write::Call { id: None, method, params });
    }

    /// `wanted` is asked under the lock, so nothing slips in behind a request's last frame.
    pub(crate) fn send_if(&self, wanted: impl FnOnce() -> bool, message: &impl Serialize) {
        self.push(|lines| {
            if !wanted() {
                return;
            }
            let before = lines.len();
            if serde_json::to_writer(&mut *lines, message).is_err() {
                lines.truncate(before);
            }
        });
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.lock().is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.lines.lock().len() > self.max_bytes
    }

    /// Waits while the client is behind.
    pub(crate) async fn wait_for_room(&self) {
        loop {
            let emptied = self.emptied.notified();
            if !self.is_full() {
                return;
            }
            emptied.await;
        }
    }

    /// Waits until there is something to take. It looks whenever it is polled, so it also sees a push that did not
    /// wake it.
    pub(crate) async fn filled(&self) {
        let mut woken = pin!(self.filled.notified());
        poll_fn(|cx| {
            while self.is_empty() {
                ready!(woken.as_mut().poll(cx));
                woken.set(self.filled.notified());
            }
            Poll::Ready(())
        })
        .await;
    }

    /// Moves everything into `taken`, whose allocation the outbox goes on with.
    pub(crate) fn take(&self, taken: &mut Vec<u8>) {
        taken.clear();
        taken.shrink_to(MAX_KEPT_CAPACITY);
        std::mem::swap(&mut *self.lines.lock(), taken);
        if taken.len() > self.max_bytes {
            self.emptied.notify_waiters();
        }
    }
}
