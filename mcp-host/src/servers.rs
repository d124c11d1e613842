//! [`Servers`]: many servers as one set of seats.

use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, OnceLock},
};

use futures_util::future::join_all;
use parking_lot::Mutex;

use crate::{
    builder::HostBuilder,
    error::Error,
    group::{Group, member::Member},
    host::Host,
    options::Membership,
    seat::Seats,
    target::{Route, Target},
};

/// Many servers as one set of seats.
///
/// The tool `book` of the server `rooms` is `rooms__book` there, and likewise a prompt. Its resource
/// `file:///a` is `rooms+file:///a`. In a server's name, any other character than a letter or a digit
/// of ASCII becomes `-`.
///
/// A server that is down or slow holds up no other. A list waits 3 seconds for it, or the
/// [seat's own timeout](crate::Seat::with_timeout), and then has what a slow one listed last, if anything.
pub struct Servers {
    builder: HostBuilder,
    group: Arc<Group>,
    hosts: Mutex<HashMap<String, Arc<OnceLock<Host>>>>,
}

/// How one of several servers is doing.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is starting, or the user is signing in to it.
    Connecting,
    /// It is in use.
    Connected,
    /// It could not be connected to, or its latest list has failed. This says why.
    Failed(String),
}

impl Servers {
    /// No servers yet. Each that is added starts from a copy of `builder`.
    ///
    /// That copy has no token and no headers, which belong to one server. Give those in [`add`](Self::add).
    pub fn new(builder: HostBuilder) -> Self {
        #[cfg(feature = "http")]
        let builder = builder.without_secrets();
        Self { builder, group: Arc::default(), hosts: Mutex::default() }
    }

    /// Has `connect` connect to a server in the background. It replaces any server of that `name`.
    ///
    /// This must be called within a tokio runtime.
    pub fn add<F>(&self, name: &str, connect: impl FnOnce(HostBuilder) -> F)
    where
        F: Future<Output = Result<Host, Error>> + Send + 'static,
    {
        let mut builder = self.builder.clone();
        let questions = Arc::clone(&self.group.questions);
        builder.options.membership = Some(Membership { name: name.into(), questions });
        let timeout = builder.options.timeout;
        let connecting = connect(builder);

        let host = Arc::new(OnceLock::new());
        self.hosts.lock().insert(name.to_owned(), Arc::clone(&host));
        let member = self.group.add(name, |prefix| Member::new(name, prefix, timeout));
        let outcome = Arc::clone(&member.outcome);
        member.spawn(async move {
            let connection = match connecting.await {
                Ok(connected) => Ok(Arc::clone(&host.get_or_init(|| connected).connection)),
                Err(error) => Err(error.to_string()),
            };
            // It is set already if all were closed meanwhile.
            let _ = outcome.set(connection);
        });
    }

    /// The three seats of all servers, those that are added later included.
    pub fn seats(&self) -> Seats {
        let route = Route::Several(Arc::clone(&self.group));
        Seats::of(Target::new(route, &self.builder.extensions.as_slice().into()))
    }

    /// Waits until each server has connected or failed. Nothing else needs this, and it waits for the slowest.
    pub async fn ready(&self) {
        for member in self.group.members() {
            member.outcome.wait().await;
        }
    }

    /// Each server's name and status, in the order in which they were added.
    pub fn status(&self) -> Vec<(String, Status)> {
        let with_status = |member: &Arc<Member>| (member.name.clone(), status_of(member));
        self.group.members().iter().map(with_status).collect()
    }

    /// One server alone, under its own names, once it has connected: to watch it, or to send it a
    /// method that names no tool, resource or prompt.
    pub async fn host(&self, name: &str) -> Result<Host, Error> {
        let unknown = || Error::Unsupported(format!("there is no server `{name}`"));
        let member = self.group.members().into_iter().find(|member| member.name == name);
        let host = self.hosts.lock().get(name).cloned().ok_or_else(unknown)?;
        member.ok_or_else(unknown)?.connection().await?;
        host.get().cloned().ok_or(Error::Closed)
    }

    /// Ends all connections at once, each as [`Host::close`] does.
    pub async fn close(&self) -> Result<(), Error> {
        let close = async |member: Arc<Member>| {
            member.stop();
            match member.connection().await {
                Ok(connection) => connection.close().await,
                Err(_) => Ok(()),
            }
        };
        let closed = join_all(self.group.members().into_iter().map(close)).await;
        self.group.questions.close();
        closed.into_iter().collect()
    }
}

fn status_of(member: &Member) -> Status {
    match member.outcome.get() {
        None => Status::Connecting,
        Some(Ok(_)) => member.list_error().map_or(Status::Connected, Status::Failed),
        Some(Err(cause)) => Status::Failed(cause.clone()),
    }
}

impl fmt::Debug for Servers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.status()).finish()
    }
}
