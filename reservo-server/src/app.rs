//! What every tool, resource and prompt shares: the venue, and a way to its desk.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;
use mcp_runtime::{Context, Error, ErrorKind as Kind};
use parking_lot::{Mutex, RwLock};
use reservo_core::{Desk, ErrorKind, Store, Venue};
use tokio::sync::{OwnedMutexGuard, OwnedSemaphorePermit, Semaphore};

/// How many callers are at the database at once. Each takes a thread and a connection.
const DESKS: usize = 8;

/// What a member is told of a failure whose own words name the server's files and hosts.
pub(crate) const DATABASE_DOWN: &str = "The venue's database is not available. Try again shortly; a retry never books or charges twice.";

#[derive(Clone)]
pub(crate) struct App(Arc<Inner>);

struct Inner {
    venue: RwLock<Arc<Venue>>,
    store: Store,
    callers: Callers,
    forms: Forms,
    /// A queue for each member who has called. tokio's lock is fair, so a member's requests reach the
    /// database in the order in which they came, and those that wait hold no thread.
    queues: Mutex<HashMap<Option<String>, Arc<tokio::sync::Mutex<()>>>>,
    desks: Arc<Semaphore>,
}

/// Who the requests are from.
pub(crate) enum Callers {
    /// All from this member, or from `local`.
    One(Option<String>),
    /// Each from the member whose token came with it.
    SignedIn,
}

/// Whether a host that declares forms is believed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forms {
    AsDeclared,
    /// Some hosts declare them, show none, and answer no for the user.
    Never,
}

impl App {
    pub(crate) fn new(venue: Venue, store: Store, callers: Callers, forms: Forms) -> Self {
        let (venue, desks) = (RwLock::new(Arc::new(venue)), Arc::new(Semaphore::new(DESKS)));
        Self(Arc::new(Inner { venue, store, callers, forms, queues: Mutex::default(), desks }))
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

    pub(crate) fn callers(&self) -> &Callers {
        &self.0.callers
    }

    pub(crate) fn forms(&self) -> Forms {
        self.0.forms
    }

    /// Waits for the caller's turn at the database. A request that is cancelled here has done nothing.
    pub(crate) async fn turn(&self, cx: &Context) -> Result<Turn, Error> {
        let member = match (&self.0.callers, cx.caller().identity().subject()) {
            (Callers::One(member), _) => member.clone(),
            (Callers::SignedIn, Some(email)) => Some(email.to_owned()),
            (Callers::SignedIn, None) => return Err(Error::new(Kind::Forbidden, "Sign in first.")),
        };
        let queue = Arc::clone(self.0.queues.lock().entry(member.clone()).or_default());
        let first_in_queue = queue.lock_owned().await;
        let desk = Arc::clone(&self.0.desks).acquire_owned().await.map_err(Error::internal)?;
        Ok(Turn { app: self.clone(), member, _held: Arc::new((first_in_queue, desk)) })
    }
}

/// The database, with no other request of the caller's in between.
#[derive(Clone)]
pub(crate) struct Turn {
    app: App,
    member: Option<String>,
    _held: Arc<(OwnedMutexGuard<()>, OwnedSemaphorePermit)>,
}

impl Turn {
    /// Does `work` at the desk, on a thread that may block.
    pub(crate) async fn at_desk<T: Send + 'static>(
        self,
        work: impl FnOnce(&Desk<'_>) -> Result<T, reservo_core::Error> + Send + 'static,
    ) -> Result<T, Error> {
        tokio::task::spawn_blocking(move || self.open(work)).await.map_err(Error::internal)?
    }

    /// This is where the time is read and the member is looked up, so a removal applies at once.
    fn open<T>(
        self,
        work: impl FnOnce(&Desk<'_>) -> Result<T, reservo_core::Error>,
    ) -> Result<T, Error> {
        let venue = self.app.venue();
        let desk = desk_of(self.member.as_deref(), &venue, self.app.store());
        desk.and_then(|desk| work(&desk)).map_err(|error| {
            if !error.is_database_failure() {
                return meaning(error);
            }
            tracing::warn!("{error}");
            match self.app.callers() {
                Callers::SignedIn => Error::failed(DATABASE_DOWN),
                Callers::One(_) => meaning(error),
            }
        })
    }
}

/// The desk of `member` now. With none it is the operator's, which is for whoever runs the program.
pub(crate) fn desk_of<'a>(
    member: Option<&str>,
    venue: &'a Venue,
    store: &'a Store,
) -> Result<Desk<'a>, reservo_core::Error> {
    member.into_iter().try_fold(Desk::operator(venue, store, Timestamp::now()), Desk::as_member)
}

/// What a refusal of the domain means to the protocol.
pub(crate) fn meaning(error: reservo_core::Error) -> Error {
    match error.kind() {
        ErrorKind::Invalid => Error::invalid_argument(error.to_string()),
        ErrorKind::NotFound => Error::not_found(error.to_string()),
        _ => Error::failed(error.to_string()),
    }
}
