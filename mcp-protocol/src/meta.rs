//! The fields that any request or result has beside its method's own.
//!
//! They are types of their own, decoded from the same object as the method's type. That keeps them out of
//! every primitive.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{MapAccess, Visitor},
};
use serde_with::skip_serializing_none;

use crate::{
    CacheScope, Capabilities, JsonObject, jsonrpc::RequestId, lifecycle::Implementation,
    reporting::LogLevel,
};

/// The `_meta` key of a stateless request's revision.
pub const PROTOCOL_VERSION: &str = "io.modelcontextprotocol/protocolVersion";
/// The `_meta` key of a stateless request's client capabilities.
pub const CLIENT_CAPABILITIES: &str = "io.modelcontextprotocol/clientCapabilities";
/// The `_meta` key of the client's name.
pub const CLIENT_INFO: &str = "io.modelcontextprotocol/clientInfo";
/// The `_meta` key of the least severe log message that a stateless request wants.
pub const LOG_LEVEL: &str = "io.modelcontextprotocol/logLevel";
/// The `_meta` key of the server's name, on a stateless result.
pub const SERVER_INFO: &str = "io.modelcontextprotocol/serverInfo";
/// The `_meta` key that ties a message to its `subscriptions/listen` request.
pub const SUBSCRIPTION_ID: &str = "io.modelcontextprotocol/subscriptionId";

/// A request's `_meta`.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RequestMeta {
    /// The revision. A request that has it is stateless.
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    pub protocol_version: Option<String>,
    /// Who the client is.
    #[serde(rename = "io.modelcontextprotocol/clientInfo")]
    pub client_info: Option<Implementation>,
    /// What the client can do. A stateless request must have it.
    #[serde(rename = "io.modelcontextprotocol/clientCapabilities")]
    pub client_capabilities: Option<Capabilities>,
    /// The least severe log message wanted. Without it, none is.
    #[serde(rename = "io.modelcontextprotocol/logLevel")]
    pub log_level: Option<LogLevel>,
    /// Asks for progress, under this token.
    #[serde(rename = "progressToken")]
    pub progress_token: Option<RequestId>,
    /// Every other key, such as `traceparent`.
    #[serde(flatten)]
    pub other: JsonObject,
}

// Derived, this would buffer the whole object, because of the `flatten`.
impl<'de> Deserialize<'de> for RequestMeta {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(MetaVisitor)
    }
}

struct MetaVisitor;

/// A string that is borrowed unless it holds an escape. A bare `Cow<str>` always copies.
#[derive(Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for MetaVisitor {
    type Value = RequestMeta;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<RequestMeta, A::Error> {
        let mut meta = RequestMeta::default();
        while let Some(Key(key)) = map.next_key()? {
            match &*key {
                PROTOCOL_VERSION => meta.protocol_version = map.next_value()?,
                CLIENT_INFO => meta.client_info = map.next_value()?,
                CLIENT_CAPABILITIES => meta.client_capabilities = map.next_value()?,
                LOG_LEVEL => meta.log_level = map.next_value()?,
                "progressToken" => meta.progress_token = map.next_value()?,
                _ => {
                    meta.other.insert(key.into_owned(), map.next_value()?);
                }
            }
        }
        Ok(meta)
    }
}

/// The parameters that any request may have.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RequestFields {
    /// Who sends it, and what they want to hear on the way.
    #[serde(rename = "_meta")]
    pub meta: Option<RequestMeta>,
    /// On a retry: the answers to the server's questions, under the questions' keys.
    pub input_responses: Option<JsonObject>,
    /// On a retry: the server's `requestState`, unchanged.
    pub request_state: Option<String>,
}

impl RequestFields {
    /// Their names on the wire.
    pub const NAMES: &[&str] = &["_meta", "inputResponses", "requestState"];
}

/// The fields that any result may have. All but `_meta` are of the stateless era.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResultFields {
    /// [`Self::COMPLETE`], which is also what none means, or [`Self::INPUT_REQUIRED`].
    pub result_type: Option<String>,
    /// How long the result stays fresh. A negative value counts as 0.
    pub ttl_ms: Option<i64>,
    /// Who may be served it from a cache.
    pub cache_scope: Option<CacheScope>,
    /// The server's name, and data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl ResultFields {
    /// The `resultType` of a method's own result.
    pub const COMPLETE: &str = "complete";
    /// The `resultType` of [questions](crate::input::InputRequired) in its place.
    pub const INPUT_REQUIRED: &str = "input_required";
}
