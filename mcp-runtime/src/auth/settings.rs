//! An endpoint's sign-in settings.

use std::fmt;

use super::{Verifier, url::SplitUrl};
use crate::BuildError;

pub(crate) const METADATA_PATH: &str = "/.well-known/oauth-protected-resource";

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
        let SplitUrl { origin, path } = SplitUrl::new(resource)?;
        SplitUrl::new(issuer)?;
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
