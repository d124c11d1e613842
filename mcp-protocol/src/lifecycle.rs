//! How client and server meet: `initialize` in the handshake era, `server/discover` in the stateless one.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{
    Capabilities, Empty, Icon, Method, Notification, Plumbing, Revision, jsonrpc::RequestId,
};

/// `server/discover`: what is this server? Optional, since every stateless request stands alone.
#[derive(Debug, Clone, Copy)]
pub struct Discover;

impl Method for Discover {
    const NAME: &'static str = "server/discover";
    const CACHEABLE: bool = true;
    type Decider = Plumbing;
    type Params = Empty;
    type Result = DiscoverResult;
}

/// `initialize`: agree on a revision and exchange capabilities, once for the session.
#[derive(Debug, Clone, Copy)]
pub struct Initialize;

impl Method for Initialize {
    const NAME: &'static str = "initialize";
    type Decider = Plumbing;
    type Params = InitializeParams;
    type Result = InitializeResult;
}

/// `ping`, in the handshake era: is the other side there?
#[derive(Debug, Clone, Copy)]
pub struct Ping;

impl Method for Ping {
    const NAME: &'static str = "ping";
    type Decider = Plumbing;
    type Params = Empty;
    type Result = Empty;
}

/// The client has read the answer to `initialize`.
#[derive(Debug, Clone, Copy)]
pub struct Initialized;

impl Notification for Initialized {
    const NAME: &'static str = "notifications/initialized";
    type Params = Empty;
}

/// The sender no longer wants the answer to a request.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cancelled {
    /// The request.
    pub request_id: RequestId,
    /// Why, for a log.
    pub reason: Option<String>,
}

impl Notification for Cancelled {
    const NAME: &'static str = "notifications/cancelled";
    type Params = Self;
}

impl Cancelled {
    /// Cancels `request_id`.
    pub fn new(request_id: RequestId) -> Self {
        Self { request_id, reason: None }
    }

    setters!(reason: String);
}

/// A client's or a server's name for itself. Nothing verifies it.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Implementation {
    /// What programs call it.
    pub name: String,
    /// What people are shown.
    pub title: Option<String>,
    /// Its own version, which is not the protocol's.
    #[serde(default)]
    pub version: String,
    /// What it does.
    pub description: Option<String>,
    /// Where to read more.
    pub website_url: Option<String>,
    /// Pictures for it.
    pub icons: Option<Vec<Icon>>,
}

impl Implementation {
    /// A program's name and version.
    pub fn new(name: impl Into<String>, version: impl Into<String>) -> Self {
        Self { name: name.into(), version: version.into(), ..Self::default() }
    }

    setters!(title: String, description: String, website_url: String, icons: Vec<Icon>);
}

/// The client's half of the handshake.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InitializeParams {
    /// The revision that the client would like.
    pub protocol_version: String,
    /// What the client can do.
    #[serde(default)]
    pub capabilities: Capabilities,
    /// Who the client is. The spec requires it; the meaning is clear without.
    pub client_info: Option<Implementation>,
}

impl InitializeParams {
    /// Proposes `revision`.
    pub fn new(revision: Revision, capabilities: Capabilities, client: Implementation) -> Self {
        Self { protocol_version: revision.to_string(), capabilities, client_info: Some(client) }
    }
}

/// The server's half of the handshake.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InitializeResult {
    /// The revision that the session will use.
    pub protocol_version: String,
    /// What the server offers.
    pub capabilities: Capabilities,
    /// Who the server is.
    pub server_info: Implementation,
    /// How a model should use the server.
    pub instructions: Option<String>,
}

impl InitializeResult {
    /// Settles on `revision`.
    pub fn new(
        revision: Revision,
        capabilities: Capabilities,
        server_info: Implementation,
    ) -> Self {
        Self {
            protocol_version: revision.to_string(),
            capabilities,
            server_info,
            instructions: None,
        }
    }
}

/// What a server says of itself. Its name is in `_meta`, as on every stateless result.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct DiscoverResult {
    /// The revisions that it speaks.
    pub supported_versions: Vec<String>,
    /// What it offers.
    pub capabilities: Capabilities,
    /// How a model should use it.
    pub instructions: Option<String>,
}

impl DiscoverResult {
    /// A server that speaks every revision.
    pub fn new(capabilities: Capabilities) -> Self {
        Self { supported_versions: Revision::supported(), capabilities, instructions: None }
    }
}
