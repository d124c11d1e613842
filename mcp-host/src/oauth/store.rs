//! What a sign-in leaves behind, and where that is kept.

use std::{collections::HashMap, fmt, io, sync::Arc};

use async_trait::async_trait;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::challenge::{Scopes, scopes_in};

/// The tokens for one server, and what they were issued to. A store keeps them as serde writes them.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    pub(super) issuer: String,
    pub(super) resource: String,
    /// Where the server has said that its metadata is.
    pub(super) resource_metadata: Option<String>,
    pub(super) access_token: String,
    pub(super) refresh_token: Option<String>,
    pub(super) requested_scopes: Scopes,
    pub(super) granted_scopes: Scopes,
    /// None if the host's author has said who the client is.
    pub(super) registration: Option<Registration>,
}

impl Credentials {
    /// A token that was damaged in its store may not even fit into a header.
    pub(super) fn is_usable(&self) -> bool {
        let token = &self.access_token;
        !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic())
    }
}

/// A client that the host has registered for itself.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Registration {
    pub(super) client_id: String,
    pub(super) client_secret: Option<String>,
    pub(super) token_endpoint_auth_method: Option<String>,
    /// If the issuer has named some, the client may ask for no others.
    pub(super) scope: Option<String>,
    #[serde(default)]
    pub(super) redirect_uri: String,
}

impl Registration {
    pub(super) fn allows(&self, redirect_uri: &str, scopes: &Scopes) -> bool {
        let has_the_scopes =
            self.scope.as_deref().is_none_or(|own| scopes.is_subset(&scopes_in(own)));
        self.redirect_uri == redirect_uri && has_the_scopes
    }
}

/// Keeps the [`Credentials`] of one user, each under a `key` that stands for its server.
///
/// If it fails, that is logged, and the host goes on with what it has in memory.
#[async_trait]
pub trait TokenStore: Send + Sync + 'static {
    /// What was last saved under `key`.
    async fn load(&self, key: &str) -> io::Result<Option<Credentials>>;

    /// Keeps `credentials`, in place of any that `key` had.
    async fn save(&self, key: &str, credentials: &Credentials) -> io::Result<()>;

    /// Waits until nobody else holds a lock on `key`. A host holds one while it refreshes, since a
    /// refresh token may be good for one use. A store that several hosts share needs this.
    async fn lock(&self, key: &str) -> io::Result<StoreLock> {
        let _ = key;
        Ok(Box::new(()))
    }
}

/// Anything that unlocks when it is dropped.
pub type StoreLock = Box<dyn Send + Sync>;

/// A store that lasts as long as the program. Its copies share what they hold.
#[derive(Debug, Clone, Default)]
pub struct MemoryStore {
    credentials: Arc<Mutex<HashMap<String, Credentials>>>,
    locks: Arc<Mutex<HashMap<String, Arc<tokio::sync::Mutex<()>>>>>,
}

#[async_trait]
impl TokenStore for MemoryStore {
    async fn load(&self, key: &str) -> io::Result<Option<Credentials>> {
        Ok(self.credentials.lock().get(key).cloned())
    }

    async fn save(&self, key: &str, credentials: &Credentials) -> io::Result<()> {
        self.credentials.lock().insert(key.to_owned(), credentials.clone());
        Ok(())
    }

    async fn lock(&self, key: &str) -> io::Result<StoreLock> {
        let lock = Arc::clone(self.locks.lock().entry(key.to_owned()).or_default());
        Ok(Box::new(lock.lock_owned().await))
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials").field("issuer", &self.issuer).finish_non_exhaustive()
    }
}
