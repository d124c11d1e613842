//! Where tasks are kept.

use mcp_runtime::{Error, async_trait};

use crate::TaskRecord;

/// Keeps [`TaskRecord`]s by their id. [`MemoryStore`](crate::MemoryStore) is one; write your own to share tasks between
/// replicas, or to keep them across a restart.
///
/// A store sets the bounds: it refuses what is too much for one [owner](TaskRecord::owner) or for itself, with an error
/// of the kind `Busy`, and drops a record that has no [time left](TaskRecord::time_left). It checks nothing else.
#[async_trait]
pub trait TaskStore: Send + Sync + 'static {
    /// Adds a new record. Once this returns, `get` must find it on every replica.
    async fn insert(&self, record: TaskRecord) -> Result<(), Error>;

    /// The record `id`, if it is there.
    async fn get(&self, id: &str) -> Result<Option<TaskRecord>, Error>;

    /// Puts `record` in the place of the one with its id, if that one's [version](TaskRecord::version) is one less.
    /// False if it is not, or is gone. The comparison and the write must be one atomic step.
    async fn replace(&self, record: TaskRecord) -> Result<bool, Error>;

    /// Removes the record `id`, if it is there.
    async fn remove(&self, id: &str) -> Result<(), Error>;
}
