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

    /// Does `work` at the desk, on a thread that may block. This is where the time is read.
    pub(crate) fn at_desk<T, F>(
        &self,
        work: F,
    ) -> impl Future<Output = Result<T, Error>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Desk<'_>) -> Result<T, reservo_core::Error> + Send + 'static,
    {
        let app = Arc::clone(&self.0);
        async move {
            let turn = Arc::clone(&app.queue).lock_owned().await;
            let done = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                work(&Desk::new(&app.venue, &app.store, Timestamp::now()))
            });
            done.await.map_err(Error::internal)?.map_err(meaning)
        }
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
