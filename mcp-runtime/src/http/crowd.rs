//! The open connections, and which of them goes when there are too many.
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

#[derive(Default)]
pub(super) struct Crowd {
    tasks: JoinSet<()>,
    open: HashMap<Id, (AbortHandle, Arc<Presence>)>,
    /// How many have come so far, which serves as a clock.
    arrivals: Arc<AtomicU64>,
}

/// One connection's place.
pub(super) struct Presence {
    arrivals: Arc<AtomicU64>,
    last_active: AtomicU64,
    requests: AtomicU64,
}

/// A request, up to the end of its response.
pub(super) struct Active(Arc<Presence>);

impl Crowd {
    pub(super) fn spawn<F>(&mut self, serve: impl FnOnce(Arc<Presence>) -> F)
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let last_active = self.arrivals.fetch_add(1, Relaxed).into();
        let presence = Arc::new(Presence {
            arrivals: Arc::clone(&self.arrivals),
            last_active,
            requests: 0.into(),
        });
        let task = self.tasks.spawn(serve(Arc::clone(&presence)));
        self.open.insert(task.id(), (task, presence));
    }

    pub(super) fn count(&mut self) -> usize {
        while let Some(ended) = self.tasks.try_join_next_with_id() {
            self.forget(ended);
        }
        self.open.len()
    }

    /// Closes a part of those that have no request, the longest idle first. Then it waits for one to end.
    pub(super) async fn make_room(&mut self) {
        let mut idle: Vec<_> =
            self.open.values().filter(|(_, it)| it.requests.load(Relaxed) == 0).collect();
        idle.sort_by_cached_key(|(_, it)| it.last_active.load(Relaxed));
        // The younger half may be about to send its first request.
        let count = (self.open.len() / 16).max(1).min(idle.len().div_ceil(2));
        idle.iter().take(count).for_each(|(task, _)| task.abort());
        if let Some(ended) = self.tasks.join_next_with_id().await {
            self.forget(ended);
        }
    }

    pub(super) async fn all_ended(&mut self) {
        while self.tasks.join_next().await.is_some() {}
    }

    fn forget(&mut self, ended: Result<(Id, ()), JoinError>) {
        self.open.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
    }
}

impl Presence {
    pub(super) fn begin_request(self: &Arc<Self>) -> Active {
        self.requests.fetch_add(1, Relaxed);
        Active(Arc::clone(self))
    }
}

impl Drop for Active {
    fn drop(&mut self) {
        self.0.last_active.store(self.0.arrivals.load(Relaxed), Relaxed);
        self.0.requests.fetch_sub(1, Relaxed);
    }
}
