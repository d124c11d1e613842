//! A handler's result, not yet encoded.

use std::fmt;

use mcp_protocol::{CacheHint, Encode, JsonObject};

/// A result of any type. It is encoded last, for the caller's revision, straight into the output.
#[must_use]
pub struct Reply {
    pub(crate) body: Box<dyn Encode + Send>,
    pub(crate) cache: Option<CacheHint>,
    pub(crate) meta: Option<Box<JsonObject>>,
    /// Whether it holds questions, in place of the method's own result.
    pub(crate) is_input_required: bool,
    failure: bool,
}

impl Reply {
    /// A reply of `result`, which must encode as an object with no `_meta`: that is for [`Self::meta`].
    pub fn new(result: impl Encode + Send + 'static) -> Self {
        Self {
            body: Box::new(result),
            cache: None,
            meta: None,
            is_input_required: false,
            failure: false,
        }
    }

    /// Sets the cache hint, in place of the [route's](crate::Route::cache).
    pub fn cache(mut self, hint: CacheHint) -> Self {
        self.cache = Some(hint);
        self
    }

    /// Sets the result's `_meta`, to which the runtime adds its own keys.
    pub fn meta(mut self, meta: Option<JsonObject>) -> Self {
        self.meta = meta.map(Box::new);
        self
    }

    /// Tells middleware whether the result reports a failure, as a tool's may.
    pub fn failure(mut self, failure: bool) -> Self {
        self.failure = failure;
        self
    }

    /// Whether the result reports a failure.
    pub fn is_failure(&self) -> bool {
        self.failure
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("failure", &self.failure).finish_non_exhaustive()
    }
}
