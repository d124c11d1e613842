//! Who is calling over HTTP: bearer tokens, as the spec's resource server takes them.
//!
//! A [`Verifier`] turns a token into an [`Identity`](crate::Identity), on every request. Handlers find it in
//! [`Context::caller`](crate::Context::caller), lists are filtered by it, and a session, a subscription or a
//! `requestState` works only for the subject who made it. Scopes guard a whole [route](crate::Route::scope), or
//! [one handler](crate::Identity::require_scopes).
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
mod claims;
#[cfg(feature = "oauth")]
mod discovery;
#[cfg(feature = "oauth")]
mod issuer;
#[cfg(feature = "oauth")]
mod keys;
mod settings;
mod url;
mod verifier;

pub(crate) use self::settings::METADATA_PATH;
#[cfg(feature = "oauth")]
pub use self::{claims::Claims, issuer::Issuer};
pub use self::{
    settings::Auth,
    verifier::{Denial, Verifier},
};
