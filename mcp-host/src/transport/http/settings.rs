//! What the builder collects for HTTP alone.

use std::time::Duration;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) token: Option<String>,
    pub(crate) headers: Vec<(String, String)>,
    #[cfg(feature = "oauth")]
    pub(crate) oauth: Option<crate::oauth::OAuth>,
    /// How long one request may wait in all because of `Retry-After`.
    pub(crate) max_wait: Duration,
}
