//! Content blocks: what tool results and prompt messages are made of.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::{
    Annotations, JsonObject,
    resources::{ResourceContents, ResourceInfo},
};

/// One block of content.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Content {
    /// Text.
    Text(Text),
    /// A picture.
    Image(Media),
    /// Sound.
    Audio(Media),
    /// A resource that the application may read.
    ResourceLink(Box<ResourceInfo>),
    /// A resource, with its contents.
    Resource(Box<EmbeddedResource>),
}

/// A block of text.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// The text.
    pub text: String,
    /// Hints for the host.
    pub annotations: Option<Annotations>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

/// A picture or a sound.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Media {
    /// The bytes, in base64.
    pub data: String,
    /// Their type, such as `image/png`.
    pub mime_type: String,
    /// Hints for the host.
    pub annotations: Option<Annotations>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

/// A resource's contents, inside a result or a message.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EmbeddedResource {
    /// The contents.
    pub resource: ResourceContents,
    /// Hints for the host.
    pub annotations: Option<Annotations>,
    /// Data for extensions.
    #[serde(rename = "_meta")]
    pub meta: Option<JsonObject>,
}

impl Text {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), annotations: None, meta: None }
    }
}

impl Media {
    /// `bytes` of the type `mime_type`.
    pub fn new(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Self {
        let data = BASE64_STANDARD.encode(bytes);
        Self { data, mime_type: mime_type.into(), annotations: None, meta: None }
    }
}

impl Content {
    /// A block of text.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(Text::new(text))
    }

    /// A picture.
    pub fn image(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Self {
        Self::Image(Media::new(bytes, mime_type))
    }

    /// A sound.
    pub fn audio(bytes: impl AsRef<[u8]>, mime_type: impl Into<String>) -> Self {
        Self::Audio(Media::new(bytes, mime_type))
    }

    /// A link to a resource.
    pub fn link(resource: ResourceInfo) -> Self {
        Self::ResourceLink(Box::new(resource))
    }

    /// A resource with its contents.
    pub fn resource(resource: ResourceContents) -> Self {
        Self::Resource(Box::new(EmbeddedResource { resource, annotations: None, meta: None }))
    }

    /// The same block with hints for the host.
    #[must_use]
    pub fn annotations(mut self, annotations: Annotations) -> Self {
        let (own_annotations, _) = self.annotations_and_meta();
        *own_annotations = Some(annotations);
        self
    }

    /// The text, if this is a block of text.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(block) => Some(&block.text),
            _ => None,
        }
    }

    /// The two fields that every kind of block has.
    pub(crate) fn annotations_and_meta(
        &mut self,
    ) -> (&mut Option<Annotations>, &mut Option<JsonObject>) {
        match self {
            Self::Text(block) => (&mut block.annotations, &mut block.meta),
            Self::Image(block) | Self::Audio(block) => (&mut block.annotations, &mut block.meta),
            Self::ResourceLink(block) => (&mut block.annotations, &mut block.meta),
            Self::Resource(block) => (&mut block.annotations, &mut block.meta),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::text(text)
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::text(text)
    }
}
