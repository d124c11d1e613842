//! How long, and for whom, a client may keep a result.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Who may be served a cached result.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum CacheScope {
    /// Only the caller who fetched it.
    #[default]
    Private,
    /// Anyone, through a shared gateway too.
    Public,
}

/// A result's `ttlMs` and `cacheScope`. The default is the safe one: private, and stale at once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheHint {
    /// How long the result stays fresh.
    pub ttl: Duration,
    /// Who may be served it.
    pub scope: CacheScope,
}

impl CacheHint {
    /// Fresh for `ttl`, for this caller alone.
    pub const fn private(ttl: Duration) -> Self {
        Self { ttl, scope: CacheScope::Private }
    }

    /// Fresh for `ttl`, for anyone.
    pub const fn public(ttl: Duration) -> Self {
        Self { ttl, scope: CacheScope::Public }
    }
}
