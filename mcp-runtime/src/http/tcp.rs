//! The open TCP connections, and which of them is closed when there are too many.
//!
//! Opening a connection takes no token, so a limit alone would let anyone lock the rest out.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tokio::task::{AbortHandle, Id, JoinError, JoinSet};

/// To make room, up to one in this many connections is closed.
const CLOSED_AT_ONCE: usize = 16;

#[derive(Default)]
pub(super) struct TcpConnections {
    tasks: JoinSet<()>,
    open: HashMap<Id, OpenConnection>,
    /// How many have been accepted so far, which serves as a clock.
    accepted: Arc<AtomicU64>,
}

struct OpenConnection {
    task: AbortHandle,
    activity: Arc<Activity>,
}

/// Whether one connection is in use, and when it last was.
pub(super) struct Activity {
    clock: Arc<AtomicU64>,
    last_active: AtomicU64,
    active_requests: AtomicU64,
}

/// A request, up to the end of its response.
pub(super) struct ActiveRequest {
    activity: Arc<Activity>,
}

impl TcpConnections {
    pub(super) fn spawn<F>(&mut self, serve: impl FnOnce(Arc<Activity>) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let now = self.accepted.fetch_add(1, Relaxed);
        let activity = Arc::new(Activity {
            clock: Arc::clone(&self.accepted),
            last_active: AtomicU64::new(now),
            active_requests: AtomicU64::new(0),
        });
        let task = self.tasks.spawn(serve(Arc::clone(&activity)));
        self.open.insert(task.id(), OpenConnection { task, activity });
    }

    pub(super) fn count(&mut self) -> usize {
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.forget(ended);
        }
        self.open.len()
    }

    /// Closes a part of those that have no request, the longest idle first. Then it waits for one to end.
    pub(super) async fn make_room(&mut self) {
        let mut idle: Vec<&OpenConnection> = self.open.values().collect();
        idle.retain(|connection| connection.activity.active_requests.load(Relaxed) == 0);
        idle.sort_by_cached_key(|connection| connection.activity.last_active.load(Relaxed));
        // The younger half may be about to send its first request.
        idle.truncate(idle.len().div_ceil(2));
        idle.truncate((self.open.len() / CLOSED_AT_ONCE).max(1));
        for connection in idle {
            connection.task.abort();
        }
        if let Some(ended) = self.tasks.join_next_with_id().await {
            self.forget(ended);
        }
    }

    pub(super) async fn all_ended(&mut self) {
        while self.tasks.join_next().await.is_some() {}
    }

    fn forget(&mut self, ended: Result<(Id, ()), JoinError>) {
        let id = match ended {
            Ok((id, ())) => id,
            Err(error) => error.id(),
        };
        self.open.remove(&id);
    }
}

impl Activity {
    pub(super) fn begin_request(self: &Arc<Self>) -> ActiveRequest {
        self.active_requests.fetch_add(1, Relaxed);
        ActiveRequest { activity: Arc::clone(self) }
    }
}

impl Drop for ActiveRequest {
    fn drop(&mut self) {
        let now = self.activity.clock.load(Relaxed);
        self.activity.last_active.store(now, Relaxed);
        self.activity.active_requests.fetch_sub(1, Relaxed);
    }
}
