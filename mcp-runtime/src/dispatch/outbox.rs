//! Frames waiting for the one writer that owns the output.

use parking_lot::Mutex;
use serde::Serialize;
use tokio::sync::Notify;

/// Whole frames, a line each. Anyone may append; the writer takes all there is in one go.
pub(crate) struct Outbox {
    lines: Mutex<Vec<u8>>,
    limit: usize,
    filled: Notify,
    emptied: Notify,
}

impl Outbox {
    pub(crate) fn new(limit: usize) -> Self {
        Self { lines: Mutex::default(), limit, filled: Notify::new(), emptied: Notify::new() }
    }

    /// Appends the frame that `write` writes, and returns how many bytes wait now.
    pub(crate) fn push(&self, write: impl FnOnce(&mut Vec<u8>)) -> usize {
        let mut lines = self.lines.lock();
        let before = lines.len();
        write(&mut lines);
        if lines.len() > before {
            lines.push(b'\n');
            if before == 0 {
                self.filled.notify_one();
            }
        }
        lines.len()
    }

    pub(crate) fn send(&self, message: &impl Serialize) {
        self.send_if(|| true, message);
    }

    /// `wanted` is asked under the lock, so nothing slips in behind a request's last frame.
    pub(crate) fn send_if(&self, wanted: impl FnOnce() -> bool, message: &impl Serialize) {
        self.push(|lines| {
            let before = lines.len();
            if wanted() && serde_json::to_writer(&mut *lines, message).is_err() {
                lines.truncate(before);
            }
        });
    }

    #[cfg(feature = "http")]
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.lock().is_empty()
    }

    pub(crate) fn is_full(&self) -> bool {
        self.lines.lock().len() > self.limit
    }

    /// Waits while the client is behind.
    pub(crate) async fn room(&self) {
        loop {
            let emptied = self.emptied.notified();
            if !self.is_full() {
                return;
            }
            emptied.await;
        }
    }

    /// Waits until there may be something to take.
    pub(crate) async fn filled(&self) {
        self.filled.notified().await;
    }

    /// Moves everything into `taken`, whose allocation the outbox goes on with.
    pub(crate) fn take(&self, taken: &mut Vec<u8>) {
        taken.clear();
        taken.shrink_to(256 << 10);
        std::mem::swap(&mut *self.lines.lock(), taken);
        if taken.len() > self.limit {
            self.emptied.notify_waiters();
        }
    }
}
