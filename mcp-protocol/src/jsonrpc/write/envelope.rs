//! All of a successful response but its method's own result.
//!
//! The stateless era adds members to every result. They are merged in here, so that no result type has them itself.

use std::io;

use serde::Serialize;
use serde_json::{
    ser::{CompactFormatter, Formatter},
    value::RawValue,
};
use serde_with::skip_serializing_none;

use super::{Merged, Success};
use crate::{
    CacheScope, JsonObject, Revision,
    jsonrpc::{RequestId, scan::RESERVED_KEY},
};

/// What goes around a result.
#[derive(Debug)]
pub struct Envelope<'a> {
    /// The request's id.
    pub id: &'a RequestId,
    /// The caller's revision.
    pub revision: Revision,
    /// The members to add to the result.
    pub fields: CommonFields<'a>,
}

/// The [fields that any result may have](crate::meta::ResultFields), borrowed for writing.
#[skip_serializing_none]
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CommonFields<'a> {
    /// Whether it is the method's own result, or questions in its place.
    pub result_type: Option<&'a str>,
    /// How long it stays fresh.
    pub ttl_ms: Option<u128>,
    /// Who may be served it from a cache.
    pub cache_scope: Option<CacheScope>,
    /// Its `_meta`.
    #[serde(rename = "_meta")]
    pub meta: Option<ResultMeta<'a>>,
}

/// A result's `_meta`.
#[skip_serializing_none]
#[derive(Debug, Serialize)]
pub struct ResultMeta<'a> {
    /// The handler's own keys.
    #[serde(flatten)]
    pub other: Option<&'a JsonObject>,
    /// The server's name, which is encoded once.
    #[serde(rename = "io.modelcontextprotocol/serverInfo")]
    pub server_info: Option<&'a RawValue>,
}

impl Envelope<'_> {
    /// Appends the response whose result has the members of `result`, which is a struct or a map.
    pub(crate) fn write(
        &self,
        result: &impl Serialize,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        serde_json::to_writer(out, &self.around(result))
    }

    /// The same for a result of any type. It fails on all that is no struct or map, and may fail on one that is.
    pub(crate) fn try_write(
        &self,
        result: &impl Serialize,
        out: &mut Vec<u8>,
    ) -> serde_json::Result<()> {
        let mut serializer = serde_json::Serializer::with_formatter(out, RefuseRawValue);
        self.around(result).serialize(&mut serializer)
    }

    fn around(&self, result: impl Serialize) -> impl Serialize {
        Success { id: self.id, result: Merged { first: result, second: &self.fields } }
    }
}

/// serde cannot flatten a `RawValue`, and writes the member that it hides in. This makes that an error.
struct RefuseRawValue;

impl Formatter for RefuseRawValue {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text == RESERVED_KEY {
            return Err(io::ErrorKind::InvalidData.into());
        }
        CompactFormatter.write_string_fragment(out, text)
    }
}
