//! Icons for servers, tools, resources and prompts.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// A picture that a host may show beside a name.
#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Icon {
    /// An `https:` or `data:` URI.
    pub src: String,
    /// The picture's type, if its source does not say.
    pub mime_type: Option<String>,
    /// Sizes such as `48x48`, or `any`.
    pub sizes: Option<Vec<String>>,
    /// The background that it was drawn for.
    pub theme: Option<Theme>,
}

/// A host's background.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

impl Icon {
    /// The picture at `src`.
    pub fn new(src: impl Into<String>) -> Self {
        Self { src: src.into(), mime_type: None, sizes: None, theme: None }
    }

    setters!(mime_type: String, sizes: Vec<String>, theme: Theme);
}
