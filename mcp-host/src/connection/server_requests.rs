//! The server's own requests that the host is still answering. Only the handshake era has any.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicU64, Ordering},
};

use mcp_protocol::jsonrpc::RequestId;
use parking_lot::Mutex;
use tokio::task::AbortHandle;

#[derive(Default)]
pub(crate) struct ServerRequests {
    tasks: Mutex<HashMap<RequestId, AbortHandle>>,
    finished_questions: AtomicU64,
}

impl ServerRequests {
    /// Runs `task`, unless its id is taken or `max_open` are running. Returns whether it does.
    pub(crate) fn try_spawn(
        &self,
        id: RequestId,
        max_open: usize,
        task: impl Future<Output = ()> + Send + 'static,
    ) -> bool {
        // The lock is held throughout, so that the task cannot finish before it is on record.
        let mut tasks = self.tasks.lock();
        if tasks.len() >= max_open || tasks.contains_key(&id) {
            return false;
        }
        tasks.insert(id, tokio::spawn(task).abort_handle());
        true
    }

    pub(crate) fn finish(&self, id: &RequestId) {
        self.tasks.lock().remove(id);
    }

    pub(crate) fn cancel(&self, id: &RequestId) {
        if let Some(task) = self.tasks.lock().remove(id) {
            task.abort();
        }
    }

    pub(crate) fn cancel_all(&self) {
        for (_, task) in self.tasks.lock().drain() {
            task.abort();
        }
    }

    pub(crate) fn count_finished_question(&self) {
        self.finished_questions.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn finished_questions(&self) -> u64 {
        self.finished_questions.load(Ordering::Relaxed)
    }

    /// Whether a request is open now, or a question was since `finished_before` was read.
    pub(crate) fn was_busy_since(&self, finished_before: u64) -> bool {
        self.finished_questions() != finished_before || !self.tasks.lock().is_empty()
    }
}
