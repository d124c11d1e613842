//! Questions from a server to its client.
//!
//! In the stateless era they come in place of a result, and the client repeats its request with the
//! answers. In the handshake era each is a request of its own, with the same `method` and `params`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;
use serde_with::skip_serializing_none;

use crate::{Empty, JsonObject, elicitation::Elicit, sampling::CreateMessage};

/// One question.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(tag = "method", content = "params")]
#[non_exhaustive]
pub enum InputRequest {
    /// For the user: fill in a form, or open a URL.
    #[serde(rename = "elicitation/create")]
    Elicit(Elicit),
    /// For the client's model: continue a conversation.
    #[serde(rename = "sampling/createMessage")]
    Sample(Box<CreateMessage>),
    /// For the application: which folders may the server work in?
    #[serde(rename = "roots/list")]
    ListRoots(Option<Empty>),
}

// Derived, this would write `"params": null` where there are none.
impl Serialize for InputRequest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let request = match self {
            Self::Elicit(params) => json!({ "method": "elicitation/create", "params": params }),
            Self::Sample(params) => json!({ "method": "sampling/createMessage", "params": params }),
            Self::ListRoots(Some(params)) => json!({ "method": "roots/list", "params": params }),
            Self::ListRoots(None) => json!({ "method": "roots/list" }),
        };
        request.serialize(serializer)
    }
}

/// The result of a request that cannot finish without answers.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InputRequired {
    /// The questions, under keys of the server's choosing.
    pub input_requests: Option<BTreeMap<String, InputRequest>>,
    /// What the server needs to go on. The client sends it back unread.
    pub request_state: Option<String>,
}

impl InputRequired {
    setters!(input_requests: BTreeMap<String, InputRequest>, request_state: String);
}

/// The answer to `roots/list`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ListRootsResult {
    /// The folders and files.
    pub roots: Vec<Root>,
}

impl ListRootsResult {
    /// An answer of these roots.
    pub fn new(roots: Vec<Root>) -> Self {
        Self { roots }
    }
}

/// A folder or file that a server may work in.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Root {
    /// A `file:` URI.
    pub uri: String,
    /// What people are shown.
    pub name: Option<String>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl Root {
    /// The root at `uri`.
    pub fn new(uri: impl Into<String>) -> Self {
        Self { uri: uri.into(), name: None, meta: None }
    }

    setters!(name: String);
}
