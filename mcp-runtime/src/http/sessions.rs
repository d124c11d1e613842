//! The sessions of the handshake era.
//!
//! Some hosts initialize for every call and never end a session, so idle ones expire, and at the limit the
//! one idle for longest makes room: the caller's own, once they have their share.
//! A session with a request or a stream open is not idle.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
    time::Duration,
};

use http::{HeaderMap, HeaderValue, StatusCode};
use mcp_protocol::headers::SESSION_ID;
use parking_lot::Mutex;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::refusal::Refusal;
use crate::{Error, Identity, Limits, dispatch::Session};

/// 128 random bits: whoever knows it can use the session.
type Id = u128;

pub(super) struct Sessions {
    most: usize,
    most_per_caller: usize,
    idle_timeout: Duration,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    entries: HashMap<Id, Entry>,
    /// Since when each idle session has been idle.
    idle: BTreeSet<(Instant, Id)>,
    by_subject: HashMap<String, Vec<Id>>,
}

struct Entry {
    session: Arc<Session>,
    owner: Identity,
    leases: usize,
    idle_since: Instant,
    /// Ends the session's GET stream.
    stream: CancellationToken,
}

/// A session in use.
pub(super) struct Lease {
    sessions: Arc<Sessions>,
    id: Id,
    pub(super) session: Arc<Session>,
}

impl Sessions {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            most: limits.sessions,
            most_per_caller: limits.open_per_caller,
            idle_timeout: limits.session_idle_timeout,
            table: Mutex::default(),
        }
    }

    /// Keeps `session` under a new id.
    pub(super) fn begin(
        self: &Arc<Self>,
        session: &Arc<Session>,
        owner: &Identity,
    ) -> Result<Lease, Refusal> {
        let mut id = [0; 16];
        getrandom::fill(&mut id).map_err(|it| {
            Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, Error::internal(it).message())
        })?;
        let (id, mut table) = (Id::from_le_bytes(id), self.table.lock());
        if let Some(subject) = owner.subject() {
            table.evict_own(subject, self.most_per_caller);
        }
        table.evict(self.idle_timeout, self.most.saturating_sub(1));
        if table.entries.len() >= self.most {
            let why = format!(
                "The server is at its limit of {} sessions in use. Try again shortly.",
                self.most
            );
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, why));
        }
        if let Some(subject) = owner.subject() {
            table.by_subject.entry(subject.to_owned()).or_default().push(id);
        }
        let (session, stream) = (Arc::clone(session), CancellationToken::new());
        table.entries.insert(
            id,
            Entry {
                session: Arc::clone(&session),
                owner: owner.clone(),
                leases: 1,
                idle_since: Instant::now(),
                stream,
            },
        );
        Ok(Lease { sessions: Arc::clone(self), id, session })
    }

    /// The session that `headers` name, if they name one. Someone else's looks like one that does not exist.
    pub(super) fn resume(
        self: &Arc<Self>,
        headers: &HeaderMap,
        caller: &Identity,
    ) -> Result<Option<Lease>, Refusal> {
        let Some(named) = headers.get(SESSION_ID) else { return Ok(None) };
        let lease = || {
            let id = Id::from_str_radix(named.to_str().ok()?, 16).ok()?;
            let table = &mut *self.table.lock();
            table.evict(self.idle_timeout, self.most);
            let entry = table
                .entries
                .get_mut(&id)
                .filter(|entry| entry.owner.subject() == caller.subject())?;
            entry.session.subscription(caller).set_identity(caller);
            entry.leases += 1;
            table.idle.remove(&(entry.idle_since, id));
            Some(Lease { sessions: Arc::clone(self), id, session: Arc::clone(&entry.session) })
        };
        let why = "There is no such session, or it has expired. Send `initialize` without `Mcp-Session-Id`.";
        lease().map(Some).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, why))
    }
}

impl Table {
    /// Drops the idle sessions that have expired, and then more until at most `keep` sessions are left.
    fn evict(&mut self, idle_timeout: Duration, keep: usize) {
        while let Some((since, id)) = self.idle.first().copied()
            && (self.entries.len() > keep || since.elapsed() >= idle_timeout)
        {
            self.idle.pop_first();
            self.remove(id);
        }
    }

    /// If `subject` has `most` sessions, drops the one of them that has been idle for longest.
    fn evict_own(&mut self, subject: &str, most: usize) {
        let own =
            self.by_subject.get(subject).filter(|own| own.len() >= most).into_iter().flatten();
        let idle = own.filter_map(|id| {
            self.entries.get(id).filter(|it| it.leases == 0).map(|it| (it.idle_since, *id))
        });
        if let Some((since, id)) = idle.min() {
            self.idle.remove(&(since, id));
            self.remove(id);
        }
    }

    fn remove(&mut self, id: Id) -> Option<Entry> {
        let entry = self.entries.remove(&id)?;
        if let Some(subject) = entry.owner.subject()
            && let Some(own) = self.by_subject.get_mut(subject)
        {
            own.retain(|other| *other != id);
            if own.is_empty() {
                self.by_subject.remove(subject);
            }
        }
        Some(entry)
    }
}

impl Lease {
    pub(super) fn id(&self) -> Option<HeaderValue> {
        format!("{:032x}", self.id).try_into().ok()
    }

    /// Ends the session, with its requests and its stream.
    pub(super) fn end(&self) {
        let entry = self.sessions.table.lock().remove(self.id);
        entry.inspect(|entry| entry.stream.cancel());
        self.session.running.cancel_all();
    }

    /// What ends a new GET stream. The one before it ends now: a client that reconnects has left that one.
    pub(super) fn replace_stream(&self) -> CancellationToken {
        let new = CancellationToken::new();
        let mut table = self.sessions.table.lock();
        let old = table
            .entries
            .get_mut(&self.id)
            .map(|entry| std::mem::replace(&mut entry.stream, new.clone()));
        old.as_ref().unwrap_or(&new).cancel();
        new
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let table = &mut *self.sessions.table.lock();
        let Some(entry) = table.entries.get_mut(&self.id) else { return };
        entry.leases -= 1;
        if entry.leases == 0 {
            entry.idle_since = Instant::now();
            table.idle.insert((entry.idle_since, self.id));
        }
    }
}
