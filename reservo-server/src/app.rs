//! What every tool, resource and prompt shares: the venue, and a way to its desk.

use std::sync::Arc;

use jiff::Timestamp;
use mcp_runtime::Error;
use reservo_core::{Desk, ErrorKind, Store, Venue};

#[derive(Clone)]
pub(crate) struct App(Arc<Inner>);

struct Inner {
    venue: Venue,
    store: Store,
    /// tokio's lock is fair, so requests reach the database in the order in which they came, and those that
    /// wait hold no thread.
    queue: Arc<tokio::sync::Mutex<()>>,
}

impl App {
    pub(crate) fn new(venue: Venue, store: Store) -> Self {
        Self(Arc::new(Inner { venue, store, queue: Arc::default() }))
    }

    pub(crate) fn venue(&self) -> &Venue {
        &self.0.venue
    }

    /// Waits for the database. A request that is cancelled while it waits here has done nothing.
    pub(crate) async fn turn(&self) -> Turn {
        Turn {
            app: Arc::clone(&self.0),
            _held: Arc::new(Arc::clone(&self.0.queue).lock_owned().await),
        }
    }
}

/// The database, with no other request of this process in between.
#[derive(Clone)]
pub(crate) struct Turn {
    app: Arc<Inner>,
    _held: Arc<tokio::sync::OwnedMutexGuard<()>>,
}

impl Turn {
    /// Does `work` at the desk, on a thread that may block. This is where the time is read.
    pub(crate) async fn at_desk<T: Send + 'static>(
        self,
        work: impl FnOnce(&Desk<'_>) -> Result<T, reservo_core::Error> + Send + 'static,
    ) -> Result<T, Error> {
        let done = tokio::task::spawn_blocking(move || self.open(work));
        done.await.map_err(Error::internal)?.map_err(meaning)
    }

    fn open<T>(self, work: impl FnOnce(&Desk<'_>) -> T) -> T {
        work(&Desk::new(&self.app.venue, &self.app.store, Timestamp::now()))
    }
}

/// What a refusal of the domain means to the protocol.
pub(crate) fn meaning(error: reservo_core::Error) -> Error {
    match error.kind() {
        ErrorKind::Invalid => Error::invalid_argument(error.to_string()),
        ErrorKind::NotFound => Error::not_found(error.to_string()),
        _ => Error::failed(error.to_string()),
    }
}
