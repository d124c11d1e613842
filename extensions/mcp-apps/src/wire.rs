//! What the extension puts on the wire: no method, only `_meta.ui` on tools and on resources.

use std::collections::BTreeMap;

use mcp_protocol::{Empty, JsonObject, tools::ToolInfo};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_with::skip_serializing_none;

/// The extension's id.
pub const EXTENSION: &str = "io.modelcontextprotocol/ui";

/// The MIME type of a view.
pub const MIME_TYPE: &str = "text/html;profile=mcp-app";

/// What the URI of a view begins with.
pub(crate) const SCHEME: &str = "ui://";

/// The extension's key in `_meta`.
pub(crate) const META_KEY: &str = "ui";

/// What a host that shows views declares under the extension's id.
pub(crate) fn host_settings() -> Value {
    json!({ "mimeTypes": [MIME_TYPE] })
}

/// A tool's `_meta.ui`: its view, and who may call it.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ToolMeta {
    /// The view that shows its result.
    pub resource_uri: Option<String>,
    /// Who may call it. If this is not given, both may.
    pub visibility: Option<Vec<Visibility>>,
}

/// One who may call a tool.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Visibility {
    /// The model.
    Model,
    /// A view from the same server.
    App,
    /// One that a later version of the extension has.
    #[serde(other)]
    Unknown,
}

impl ToolMeta {
    /// That of a listed tool. If it is malformed, the tool has no view and nobody may call it.
    pub fn of(tool: &ToolInfo) -> Self {
        let Some(ui) = find_in(tool.meta.as_ref()) else { return Self::default() };
        Self::deserialize(ui).unwrap_or(Self { resource_uri: None, visibility: Some(Vec::new()) })
    }

    /// Whether `caller` may call the tool.
    pub fn is_visible_to(&self, caller: Visibility) -> bool {
        self.visibility.as_ref().is_none_or(|callers| callers.contains(&caller))
    }
}

/// A view's `_meta.ui`: what it asks of the host's sandbox.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct ViewMeta {
    /// The origins that it may reach.
    pub csp: Option<Csp>,
    /// The features of the browser that it asks for.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub permissions: BTreeMap<Permission, Empty>,
    /// An origin of its own, in the form that the host documents.
    pub domain: Option<String>,
    /// Whether the host is to draw a border and a background.
    pub prefers_border: Option<bool>,
}

impl ViewMeta {
    /// Reads it from the `_meta` of a resource, or of its contents.
    pub fn from_meta(meta: Option<&JsonObject>) -> Result<Self, serde_json::Error> {
        match find_in(meta) {
            Some(ui) => Self::deserialize(ui),
            None => Ok(Self::default()),
        }
    }

    pub(crate) fn to_meta(&self) -> JsonObject {
        JsonObject::from_iter([(META_KEY.to_owned(), json!(self))])
    }
}

/// A view's content security policy: the origins that it may reach, such as `https://*.example.com`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Csp {
    /// For `fetch` and WebSockets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub connect_domains: Vec<String>,
    /// For scripts, styles, images, fonts and media.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resource_domains: Vec<String>,
    /// For frames inside the view.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frame_domains: Vec<String>,
    /// For `<base>`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub base_uri_domains: Vec<String>,
}

impl Csp {
    /// No origin at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds to [`connect_domains`](Self::connect_domains).
    #[must_use]
    pub fn connect(mut self, origin: impl Into<String>) -> Self {
        self.connect_domains.push(origin.into());
        self
    }

    /// Adds to [`resource_domains`](Self::resource_domains).
    #[must_use]
    pub fn resource(mut self, origin: impl Into<String>) -> Self {
        self.resource_domains.push(origin.into());
        self
    }

    /// Adds to [`frame_domains`](Self::frame_domains).
    #[must_use]
    pub fn frame(mut self, origin: impl Into<String>) -> Self {
        self.frame_domains.push(origin.into());
        self
    }

    /// Adds to [`base_uri_domains`](Self::base_uri_domains).
    #[must_use]
    pub fn base_uri(mut self, origin: impl Into<String>) -> Self {
        self.base_uri_domains.push(origin.into());
        self
    }

    pub(crate) fn origins(&self) -> impl Iterator<Item = &String> {
        let Self { connect_domains, resource_domains, frame_domains, base_uri_domains } = self;
        [connect_domains, resource_domains, frame_domains, base_uri_domains].into_iter().flatten()
    }
}

/// A feature of the browser. A host need not grant it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Permission {
    /// The camera.
    Camera,
    /// The microphone.
    Microphone,
    /// Where the user is.
    Geolocation,
    /// Writing to the clipboard.
    ClipboardWrite,
    /// One that a later version of the extension has.
    #[serde(other)]
    Unknown,
}

/// The extension's member of a `_meta`.
pub(crate) fn find_in(meta: Option<&JsonObject>) -> Option<&Value> {
    meta?.get(META_KEY).filter(|ui| !ui.is_null())
}
