//! What every tool, resource and prompt shares: the venue, and a way to its desk.

use std::sync::Arc;

use jiff::Timestamp;
use mcp_runtime::Error;
use parking_lot::RwLock;
use reservo_core::{Desk, ErrorKind, Store, Venue};

#[derive(Clone)]
pub(crate) struct App(Arc<Inner>);

struct Inner {
    venue: RwLock<Arc<Venue>>,
    store: Store,
    /// Who the caller is, if not `local`. They are looked up for each request, so a removal applies at once.
    member: Option<String>,
    /// tokio's lock is fair, so requests reach the database in the order in which they came, and those that
    /// wait hold no thread.
    queue: Arc<tokio::sync::Mutex<()>>,
}

impl App {
    pub(crate) fn new(venue: Venue, store: Store, member: Option<String>) -> Self {
        let venue = RwLock::new(Arc::new(venue));
        Self(Arc::new(Inner { venue, store, member, queue: Arc::default() }))
    }

    /// The venue as it is now. An edit replaces it whole, so a request never sees half of one.
    pub(crate) fn venue(&self) -> Arc<Venue> {
        Arc::clone(&self.0.venue.read())
    }

    pub(crate) fn replace_venue(&self, venue: Venue) {
        *self.0.venue.write() = Arc::new(venue);
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    /// Waits for the database. A request that is cancelled while it waits here has done nothing.
    pub(crate) async fn turn(&self) -> Turn {
        Turn { app: self.clone(), _held: Arc::new(Arc::clone(&self.0.queue).lock_owned().await) }
    }
}

/// The database, with no other request of this process in between.
#[derive(Clone)]
pub(crate) struct Turn {
    app: App,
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

    fn open<T>(
        self,
        work: impl FnOnce(&Desk<'_>) -> Result<T, reservo_core::Error>,
    ) -> Result<T, reservo_core::Error> {
        let venue = self.app.venue();
        work(
            &Desk::new(&venue, self.app.store(), Timestamp::now())
                .as_member(self.app.0.member.as_deref())?,
        )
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
