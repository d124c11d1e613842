//! The server's own requests that the host is still answering. Only the handshake era has any.

use std::collections::HashMap;

use mcp_protocol::jsonrpc::RequestId;
use parking_lot::Mutex;
use tokio::task::AbortHandle;

#[derive(Default)]
pub(crate) struct ServerRequests {
    tasks: Mutex<HashMap<RequestId, AbortHandle>>,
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
}
