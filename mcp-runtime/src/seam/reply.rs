//! A handler's result, not yet encoded.

use std::fmt;

use mcp_protocol::{CacheHint, Encode, JsonObject, meta::ResultFields};
use serde_json::Value;

use crate::{Caller, Error, panic::catch_panic};

/// A result of any type. It is encoded last, for the caller's revision, straight into the output.
#[must_use]
pub struct Reply {
    pub(crate) body: Box<dyn Encode + Send>,
    pub(crate) cache: Option<CacheHint>,
    pub(crate) meta: Option<Box<JsonObject>>,
    pub(crate) result_type: &'static str,
    failure: bool,
}

impl Reply {
    /// A reply of `result`, which must encode as an object with no `_meta`: that is for [`Self::meta`].
    pub fn new(result: impl Encode + Send + 'static) -> Self {
        Self {
            body: Box::new(result),
            cache: None,
            meta: None,
            result_type: ResultFields::COMPLETE,
            failure: false,
        }
    }

    /// A reply that is JSON already, such as one that [`into_json`](Self::into_json) made. It goes out as it is.
    pub fn from_json(mut result: JsonObject) -> Self {
        let meta = match result.shift_remove("_meta") {
            Some(Value::Object(meta)) => Some(meta),
            _ => None,
        };
        result.retain(|name, _| !["resultType", "ttlMs", "cacheScope"].contains(&name.as_str()));
        Self::new(Value::Object(result)).meta(meta)
    }

    /// The result as JSON for `caller`, to store or to rewrite. It has its own `_meta`, and no cache hint.
    pub fn into_json(mut self, caller: &Caller) -> Result<JsonObject, Error> {
        let mut json = Vec::new();
        catch_panic(|| {
            self.body.encode(caller.client.revision, &mut json).map_err(Error::internal)
        })?;
        let mut result: JsonObject = serde_json::from_slice(&json).map_err(Error::internal)?;
        if caller.client.is_stateless() {
            result.insert("resultType".to_owned(), self.result_type.into());
        }
        if let Some(meta) = self.meta {
            result.insert("_meta".to_owned(), Value::Object(*meta));
        }
        Ok(result)
    }

    /// Makes it a result of an extension's own `resultType`, in place of the method's.
    ///
    /// Give that only to a caller who [has the extension](Caller::has_extension), and
    /// [hold it back](crate::Mount::hold_back) from revisions without result types. To those, this is an internal error.
    pub fn result_type(mut self, result_type: &'static str) -> Self {
        self.result_type = result_type;
        self
    }

    /// Whether it is the method's own result.
    pub fn is_complete(&self) -> bool {
        self.result_type == ResultFields::COMPLETE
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
