//! The concurrency limit on the database: one request at a time for each member, and a few in all.
//!
//! tokio's locks are fair, so a member's requests reach the database in the order in which they
//! came. Those that wait hold no thread.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::{AcquireError, OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};

/// How many requests use the database at once. Each takes a thread and a connection.
const MAX_CONNECTIONS: usize = 8;

type Queue = Arc<tokio::sync::Mutex<()>>;

pub(crate) struct Queues {
    /// One for each member who has called. `None` is the operator `local`.
    by_member: Mutex<HashMap<Option<String>, Queue>>,
    connections: Arc<Semaphore>,
}

/// The right to use the database, until this is dropped.
#[derive(Debug)]
pub(crate) struct Permit {
    _first_in_queue: OwnedMutexGuard<()>,
    _connection: OwnedSemaphorePermit,
}

impl Queues {
    pub(crate) fn new() -> Self {
        Self { by_member: Mutex::default(), connections: Arc::new(Semaphore::new(MAX_CONNECTIONS)) }
    }

    /// Waits for the earlier requests of `member`, and then for a connection.
    pub(crate) async fn acquire(&self, member: Option<String>) -> Result<Permit, AcquireError> {
        let first_in_queue = self.queue_of(member).lock_owned().await;
        let connection = Arc::clone(&self.connections).acquire_owned().await?;
        Ok(Permit { _first_in_queue: first_in_queue, _connection: connection })
    }

    fn queue_of(&self, member: Option<String>) -> Queue {
        let mut by_member = self.by_member.lock();
        Arc::clone(by_member.entry(member).or_default())
    }
}
