//! One of several servers. It connects and lists in tasks of its own, so it holds up no other.

use std::{collections::HashMap, sync::Arc, time::Duration};

use mcp_protocol::{ListMethod, jsonrpc::code};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::Value;
use tokio::{
    sync::{SetOnce, watch},
    task::JoinSet,
    time::{Instant, timeout},
};

use crate::{connection::Connection, error::Error, options::RequestOptions, request};

/// The connection, or why there is none.
pub(crate) type Outcome = Arc<SetOnce<Result<Arc<Connection>, String>>>;

pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) prefix: String,
    pub(crate) outcome: Outcome,
    added: Instant,
    /// How long a request waits for the connection, unless it has a timeout of its own.
    timeout: Duration,
    /// The latest listing of each method.
    listings: Mutex<HashMap<&'static str, Listing>>,
    /// Dropping a `JoinSet` aborts its tasks.
    tasks: Mutex<JoinSet<()>>,
}

#[derive(Clone)]
struct Listing {
    began: Instant,
    state: watch::Receiver<Listed>,
}

#[derive(Default)]
struct Listed {
    /// Until the server has answered, those of the listing before.
    items: Vec<Value>,
    is_done: bool,
    error: Option<String>,
}

impl Member {
    pub(crate) fn new(name: &str, prefix: String, timeout: Duration) -> Self {
        Self {
            name: name.to_owned(),
            prefix,
            outcome: Outcome::default(),
            added: Instant::now(),
            timeout,
            listings: Mutex::default(),
            tasks: Mutex::default(),
        }
    }

    /// Runs `task` for as long as this member is kept.
    pub(crate) fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        let mut tasks = self.tasks.lock();
        while tasks.try_join_next().is_some() {}
        tasks.spawn(task);
    }

    /// Gives up connecting and listing.
    pub(crate) fn stop(&self) {
        self.tasks.lock().abort_all();
        // A member that has connected keeps that outcome.
        let _ = self.outcome.set(Err("it was closed".to_owned()));
    }

    pub(crate) async fn connection(&self) -> Result<Arc<Connection>, Error> {
        let outcome = self.outcome.wait().await.clone();
        outcome.map_err(|cause| Error::Unreachable(format!("{}: {cause}", self.name)))
    }

    pub(crate) async fn connection_within(
        &self,
        own_timeout: Option<Duration>,
    ) -> Result<Arc<Connection>, Error> {
        let waited = timeout(own_timeout.unwrap_or(self.timeout), self.connection()).await;
        waited.map_err(|_| Error::Unreachable(format!("{} is still connecting", self.name)))?
    }

    /// Why its items are missing from a list, if its latest listing of any kind has failed.
    pub(crate) fn list_error(&self) -> Option<String> {
        self.listings.lock().values().find_map(|listing| listing.state.borrow().error.clone())
    }

    /// Its items. If it has not answered `patience` after it was asked, those that it listed last.
    ///
    /// The request goes on meanwhile, so a slow server is waited for once and not by every list.
    pub(super) async fn list<M: ListMethod>(&self, patience: Duration) -> Vec<Value> {
        let Listing { began, mut state } = self.listing::<M>();
        let waiting_since = if self.outcome.initialized() { began } else { self.added };
        let time_left = patience.saturating_sub(waiting_since.elapsed());
        let _ = timeout(time_left, state.wait_for(|listed| listed.is_done)).await;
        state.borrow().items.clone()
    }

    /// The listing that is under way, or else a new one.
    fn listing<M: ListMethod>(&self) -> Listing {
        let mut listings = self.listings.lock();
        let mut items = Vec::new();
        if let Some(latest) = listings.get(M::NAME) {
            let listed = latest.state.borrow();
            if !listed.is_done {
                return latest.clone();
            }
            items.clone_from(&listed.items);
        }
        let (sender, state) = watch::channel(Listed { items, ..Listed::default() });
        let outcome = Arc::clone(&self.outcome);
        self.spawn(async move {
            let listed = match outcome.wait().await {
                Ok(connection) => list_on::<M>(connection).await,
                Err(_) => Ok(Vec::new()),
            };
            let error = listed.as_ref().err().map(|error| format!("{}: {error}", M::NAME));
            sender.send_replace(Listed { items: listed.unwrap_or_default(), is_done: true, error });
        });
        let listing = Listing { began: Instant::now(), state };
        listings.insert(M::NAME, listing.clone());
        listing
    }
}

async fn list_on<M: ListMethod>(connection: &Arc<Connection>) -> Result<Vec<Value>, Error> {
    let items = match request::all_pages::<M>(connection, &RequestOptions::default()).await {
        // Few servers have every primitive.
        Err(Error::Unsupported(_)) => Vec::new(),
        Err(Error::Server(error)) if error.code == code::METHOD_NOT_FOUND => Vec::new(),
        listed => listed?,
    };
    // A faulty item fails this server's list here, and not the list of all servers later.
    for item in &items {
        M::Item::deserialize(item)?;
    }
    Ok(items)
}
