//! Request ids, which tie a response to its request.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error, Visitor},
};

/// An id is repeated in every message about its request, so its length has a limit.
const MAX_ID_BYTES: usize = 1024;

/// A request's id or a progress token: a string or an integer, and never null. `1` and `"1"` differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum RequestId {
    /// Wide enough for both signed and unsigned 64-bit ids.
    Integer(i128),
    /// Any text.
    String(String),
}

impl From<u64> for RequestId {
    fn from(id: u64) -> Self {
        Self::Integer(id.into())
    }
}

impl fmt::Display for RequestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(id) => id.fmt(f),
            Self::String(id) => write!(f, "{id:?}"),
        }
    }
}

impl<'de> Deserialize<'de> for RequestId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl Visitor<'_> for IdVisitor {
    type Value = RequestId;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or an integer")
    }

    fn visit_i64<E: Error>(self, id: i64) -> Result<RequestId, E> {
        Ok(RequestId::Integer(id.into()))
    }

    fn visit_u64<E: Error>(self, id: u64) -> Result<RequestId, E> {
        Ok(id.into())
    }

    fn visit_str<E: Error>(self, id: &str) -> Result<RequestId, E> {
        if id.len() > MAX_ID_BYTES {
            return Err(E::custom(format_args!(
                "an id is longer than the limit of {MAX_ID_BYTES} bytes"
            )));
        }
        Ok(RequestId::String(id.to_owned()))
    }
}
