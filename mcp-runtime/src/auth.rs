//! Who is calling over HTTP: bearer tokens, as the spec's resource server takes them.
//!
//! A [`Verifier`] turns a token into an [`Identity`], on every request. Handlers find it in
//! [`Context::caller`](crate::Context::caller), lists are filtered by it, and a session, a subscription or a
//! `requestState` works only for the subject who made it. Scopes guard a whole [route](crate::Route::scope), or
//! [one handler](Identity::require_scopes).
//!
//! ```
//! use mcp_runtime::{Identity, Server, async_trait, http::Endpoint};
//! use mcp_runtime::auth::{Auth, Denial, Verifier};
//!
//! struct Staff;
//!
//! #[async_trait]
//! impl Verifier for Staff {
//!     async fn verify(&self, token: &str) -> Result<Identity, Denial> {
//!         let name = owner_of(token).await.ok_or(Denial::Invalid)?;
//!         Ok(Identity::new(name).with_scopes(["rooms:read"]))
//!     }
//! }
//!
//! fn protected(server: Server) -> Endpoint {
//!     Endpoint::builder(server).auth(Auth::new(Staff)).build()
//! }
//! # async fn owner_of(_: &str) -> Option<String> { None }
//! ```
//!
//! The feature `oauth` adds `Issuer`, a verifier of JWTs.

#[cfg(feature = "oauth")]
mod discovery;
#[cfg(feature = "oauth")]
mod issuer;
#[cfg(feature = "oauth")]
mod keys;

use std::fmt;

use async_trait::async_trait;
use http::Uri;

#[cfg(feature = "oauth")]
pub use self::issuer::{Claims, Issuer};
use crate::{BuildError, Identity};

pub(crate) const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";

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

/// How an [endpoint](crate::http::EndpointBuilder::auth) tells who is calling.
#[must_use]
pub struct Auth {
    pub(crate) verifier: Box<dyn Verifier>,
    pub(crate) oauth: Option<OAuth>,
    pub(crate) scopes: Vec<String>,
}

/// Where a host that has no token is sent.
pub(crate) struct OAuth {
    pub(crate) resource: String,
    pub(crate) issuer: String,
    pub(crate) metadata_url: String,
}

impl Auth {
    /// Tokens that `verifier` knows. People get theirs from you, unless you add [`oauth`](Self::oauth).
    pub fn new(verifier: impl Verifier) -> Self {
        Self { verifier: Box::new(verifier), oauth: None, scopes: Vec::new() }
    }

    /// Sends hosts to `issuer` for a token that is good at `resource`, the endpoint's public URL.
    ///
    /// They learn of both under `/.well-known/oauth-protected-resource`. In an app of your own, route that
    /// path and those below it to the endpoint too.
    pub fn oauth(mut self, resource: &str, issuer: &str) -> Result<Self, BuildError> {
        let (origin, path) = split_url(resource)?;
        split_url(issuer)?;
        let metadata_url = format!("{origin}{METADATA_PATH}{path}");
        self.oauth =
            Some(OAuth { resource: resource.to_owned(), issuer: issuer.to_owned(), metadata_url });
        Ok(self)
    }

    /// The scopes that a host should ask for when it first signs in.
    pub fn suggest_scopes(mut self, scopes: &[&str]) -> Self {
        self.scopes = scopes.iter().map(|scope| scope.replace(['"', '\\'], "")).collect();
        self
    }
}

impl fmt::Debug for Auth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Auth").field("scopes", &self.scopes).finish_non_exhaustive()
    }
}

/// A URL's origin, and its path with no slash at the end. A well-known name goes between the two.
fn split_url(url: &str) -> Result<(String, String), BuildError> {
    let split = || {
        let parsed: Uri = url.parse().ok().filter(|_| !url.contains(['?', '#', '@', '"', '\\']))?;
        let scheme = parsed.scheme_str().filter(|it| ["http", "https"].contains(it))?;
        let path = parsed.path().trim_end_matches('/');
        Some((format!("{scheme}://{}", parsed.authority()?), path.to_owned()))
    };
    // The URL is not repeated, since it may hold a password.
    split().ok_or_else(|| {
        BuildError::new("an OAuth URL is https://HOST/PATH, with no user, query or fragment")
    })
}
