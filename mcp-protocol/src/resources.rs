//! Resources: the **application** decides to attach one.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{
    Annotations, Application, Empty, Icon, JsonObject, ListMethod, Method, Notification,
    PageParams,
    subscriptions::{Change, Keyed},
};

/// `resources/list`: which resources are there?
#[derive(Debug, Clone, Copy)]
pub struct ListResources;

impl Method for ListResources {
    const NAME: &'static str = "resources/list";
    const CACHEABLE: bool = true;
    type Decider = Application;
    type Params = PageParams;
    type Result = ListResourcesResult;
}

impl ListMethod for ListResources {
    const FIELD: &'static str = "resources";
    type Item = ResourceInfo;
}

/// `resources/templates/list`: which families of resources are there?
#[derive(Debug, Clone, Copy)]
pub struct ListTemplates;

impl Method for ListTemplates {
    const NAME: &'static str = "resources/templates/list";
    const CACHEABLE: bool = true;
    type Decider = Application;
    type Params = PageParams;
    type Result = ListTemplatesResult;
}

impl ListMethod for ListTemplates {
    const FIELD: &'static str = "resourceTemplates";
    type Item = TemplateInfo;
}

/// `resources/read`: fetch a resource's contents.
#[derive(Debug, Clone, Copy)]
pub struct ReadResource;

impl Method for ReadResource {
    const NAME: &'static str = "resources/read";
    const SUBJECT: Option<&'static str> = Some("uri");
    const CACHEABLE: bool = true;
    const MAY_ASK: bool = true;
    type Decider = Application;
    type Params = UriParams;
    type Result = ReadResourceResult;
}

/// The list of resources or of templates has changed.
#[derive(Debug, Clone, Copy)]
pub struct ResourceListChanged;

impl Notification for ResourceListChanged {
    const NAME: &'static str = "notifications/resources/list_changed";
    type Params = Empty;
}

impl Change for ResourceListChanged {
    const FILTER: &'static str = "resourcesListChanged";
}

/// One resource's contents have changed.
#[derive(Debug, Clone, Copy)]
pub struct ResourceUpdated;

impl Notification for ResourceUpdated {
    const NAME: &'static str = "notifications/resources/updated";
    type Params = UriParams;
}

impl Change for ResourceUpdated {
    const FILTER: &'static str = "resourceSubscriptions";
    const KEYED: Option<Keyed> =
        Some(Keyed::new("uri", "resources/subscribe", "resources/unsubscribe"));
}

/// A resource as it is listed: the spec's `Resource`.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResourceInfo {
    /// Its address.
    pub uri: String,
    /// What programs call it.
    pub name: String,
    /// What people are shown.
    pub title: Option<String>,
    /// What it holds.
    pub description: Option<String>,
    /// The type of its contents.
    pub mime_type: Option<String>,
    /// The size of its contents, in bytes.
    pub size: Option<u64>,
    /// Hints for the host.
    pub annotations: Option<Annotations>,
    /// Pictures for it.
    pub icons: Option<Vec<Icon>>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl ResourceInfo {
    /// The resource at `uri`.
    pub fn new(uri: impl Into<String>, name: impl Into<String>) -> Self {
        Self { uri: uri.into(), name: name.into(), ..Self::default() }
    }

    setters!(
        title: String,
        description: String,
        mime_type: String,
        size: u64,
        annotations: Annotations,
        icons: Vec<Icon>,
        meta: JsonObject,
    );
}

/// A family of resources as it is listed: the spec's `ResourceTemplate`.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TemplateInfo {
    /// The pattern of its addresses, as in RFC 6570.
    pub uri_template: String,
    /// What programs call the family.
    pub name: String,
    /// What people are shown.
    pub title: Option<String>,
    /// What its members hold.
    pub description: Option<String>,
    /// The type of contents that all its members have.
    pub mime_type: Option<String>,
    /// Hints for the host.
    pub annotations: Option<Annotations>,
    /// Pictures for it.
    pub icons: Option<Vec<Icon>>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl From<ResourceInfo> for TemplateInfo {
    /// Takes the resource's `uri` as the template.
    fn from(info: ResourceInfo) -> Self {
        let ResourceInfo {
            uri, name, title, description, mime_type, annotations, icons, meta, ..
        } = info;
        Self { uri_template: uri, name, title, description, mime_type, annotations, icons, meta }
    }
}

/// What a resource holds.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ResourceContents {
    /// The resource's address.
    pub uri: String,
    /// The type of its contents.
    pub mime_type: Option<String>,
    /// The text or the bytes.
    #[serde(flatten)]
    pub body: Body,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

/// A resource's text or bytes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Body {
    /// Text.
    Text(String),
    /// Bytes, in base64.
    Blob(String),
}

impl ResourceContents {
    /// Text found at `uri`.
    pub fn text(uri: impl Into<String>, text: impl Into<String>) -> Self {
        Self { uri: uri.into(), mime_type: None, body: Body::Text(text.into()), meta: None }
    }

    /// Bytes found at `uri`.
    pub fn blob(uri: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let body = Body::Blob(BASE64_STANDARD.encode(bytes));
        Self { uri: uri.into(), mime_type: None, body, meta: None }
    }

    setters!(mime_type: String, meta: JsonObject);

    /// The text, unless the contents are bytes.
    pub fn as_text(&self) -> Option<&str> {
        match &self.body {
            Body::Text(text) => Some(text),
            Body::Blob(_) => None,
        }
    }
}

/// One page of resources.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListResourcesResult {
    /// The resources.
    pub resources: Vec<ResourceInfo>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

/// One page of templates.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListTemplatesResult {
    /// The templates.
    pub resource_templates: Vec<TemplateInfo>,
    /// Where the next page starts, if there is one.
    pub next_cursor: Option<String>,
}

/// Parameters that name one resource.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UriParams {
    /// Its address.
    pub uri: String,
}

impl UriParams {
    /// Names the resource at `uri`.
    pub fn new(uri: impl Into<String>) -> Self {
        Self { uri: uri.into() }
    }
}

/// What reading a resource returns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReadResourceResult {
    /// Usually one item; a folder may give one for each file.
    pub contents: Vec<ResourceContents>,
}

impl ReadResourceResult {
    /// A result of these contents.
    pub fn new(contents: Vec<ResourceContents>) -> Self {
        Self { contents }
    }
}
