//! What turns a bearer token into an identity.

use async_trait::async_trait;

use crate::Identity;

/// Tells whose a bearer token is.
#[async_trait]
pub trait Verifier: Send + Sync + 'static {
    /// Who `token` stands for now. Where a broad scope implies narrow ones, grant those too.
    async fn verify(&self, token: &str) -> Result<Identity, Denial>;
}

/// Why a token lets nobody in. The caller reads the text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Denial {
    /// It is malformed, forged, expired or revoked: 401. Which of those is not told.
    Invalid,
    /// It is good, and its owner may not use this server: 403.
    Forbidden(String),
    /// It cannot be checked just now: 503.
    Unavailable(String),
}
