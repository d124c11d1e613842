//! Waiting for what other processes write.

use std::{fmt, thread::sleep, time::Duration};

use super::{
    Place, Store,
    postgres::{CHANNEL, Connection},
};

/// How often to look where nothing announces a change: on SQLite, and while PostgreSQL is away.
const POLL: Duration = Duration::from_millis(250);
/// How long to trust silence. A connection can die unnoticed.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// Says when it is worth looking for [news](crate::Desk::news).
pub struct Follower<'a> {
    store: &'a Store,
    listening: Option<Connection>,
}

impl Store {
    /// Starts to follow the writes of every process.
    pub fn follow(&self) -> Follower<'_> {
        Follower { store: self, listening: None }
    }
}

impl Follower<'_> {
    /// Blocks until something may have changed, for a few seconds at most. True if a write was announced.
    pub fn wait(&mut self) -> bool {
        let listen = |it: Connection| {
            it.run(async |client| client.batch_execute(&format!("LISTEN {CHANNEL}")).await)
                .map(|()| it)
                .ok()
        };
        if let Some(connection) = self.listening.take() {
            let announced = connection.is_notified_within(HEARTBEAT) && !connection.is_closed();
            self.listening = if announced { Some(connection) } else { listen(connection) };
            return announced;
        }
        // What was written before this was not announced to us, so the caller is to look at once.
        if let Place::Postgres(address) = &self.store.place {
            self.listening = Connection::open(address).ok().and_then(listen);
        }
        if self.listening.is_none() {
            sleep(POLL);
        }
        false
    }
}

impl fmt::Debug for Follower<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Follower").field(self.store).finish()
    }
}
