//! A connection that waits for PostgreSQL to announce the writes of any process, by `LISTEN` and
//! `NOTIFY`.

use std::time::Duration;

use super::{address::Address, connection::Connection};
use crate::error::Error;

/// Where each write is announced.
pub(super) const CHANNEL: &str = "reservo";

pub(in crate::store) struct Listener {
    connection: Connection,
}

impl Listener {
    pub(in crate::store) fn open(address: &Address) -> Result<Self, Error> {
        let listener = Self { connection: Connection::open(address)? };
        listener.listen()?;
        Ok(listener)
    }

    /// Subscribes to the channel. Doing it again changes nothing, and shows whether the connection
    /// is alive.
    pub(in crate::store) fn listen(&self) -> Result<(), Error> {
        let statement = format!("LISTEN {CHANNEL}");
        self.connection.run(async |client| client.batch_execute(&statement).await)
    }

    /// Blocks until a write is announced. False if `timeout` passes first, or the connection ends.
    pub(in crate::store) fn is_notified_within(&self, timeout: Duration) -> bool {
        self.connection.is_notified_within(timeout) && !self.connection.is_closed()
    }
}
