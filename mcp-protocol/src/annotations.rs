//! Annotations: whom a block of content or a resource is meant for, and how much it matters.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// One side of a conversation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The person.
    User,
    /// The model.
    Assistant,
}

/// Hints on how a host should use a block or a resource.
#[skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Annotations {
    /// Who it is meant for.
    pub audience: Option<Vec<Role>>,
    /// From 0, optional, to 1, required.
    pub priority: Option<f64>,
    /// When it last changed, in ISO 8601.
    pub last_modified: Option<String>,
}

impl Annotations {
    setters!(audience: Vec<Role>, priority: f64, last_modified: String);
}
