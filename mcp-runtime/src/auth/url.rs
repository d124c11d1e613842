//! The URLs of OAuth, split where a well-known name goes in.

use http::Uri;

use crate::BuildError;

pub(super) struct SplitUrl {
    pub(super) origin: String,
    /// With no slash at the end.
    pub(super) path: String,
}

impl SplitUrl {
    pub(super) fn new(url: &str) -> Result<Self, BuildError> {
        // The URL is not repeated, since it may hold a password.
        let rule = "an OAuth URL is https://HOST/PATH, with no user, query or fragment";
        Self::parse(url).ok_or_else(|| BuildError::new(rule))
    }

    fn parse(url: &str) -> Option<Self> {
        if url.contains(['?', '#', '@', '"', '\\']) {
            return None;
        }
        let uri: Uri = url.parse().ok()?;
        let scheme = uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?;
        let authority = uri.authority()?;
        let path = uri.path().trim_end_matches('/');
        Some(Self { origin: format!("{scheme}://{authority}"), path: path.to_owned() })
    }
}
