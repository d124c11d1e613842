//! The five revisions, and the one table of what each has.
//!
//! No other code compares revisions: it asks [`Revision::has`].

use std::{fmt, ops::RangeInclusive, str::FromStr};

/// A dated version of the protocol. Later revisions compare greater.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Revision {
    /// The first revision.
    V2024_11_05,
    /// Adds Streamable HTTP, audio and tool annotations.
    V2025_03_26,
    /// Adds structured output, resource links and forms.
    V2025_06_18,
    /// The last revision with an `initialize` handshake.
    V2025_11_25,
    /// The first stateless revision: every request says who sends it.
    V2026_07_28,
}

/// Something that only some revisions have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// `initialize`, `ping`, `logging/setLevel` and requests from server to client. Without it, a
    /// request carries its context in `_meta` and a result carries `resultType` and cache hints.
    Handshake,
    /// JSON-RPC batches.
    Batches,
    /// `"id": null` on an error that answers no request. Later revisions leave `id` out.
    NullErrorId,
    /// -32002 for a missing resource. Later revisions use -32602.
    ResourceNotFoundCode,
    /// Audio content.
    Audio,
    /// Hints on a tool, such as `readOnlyHint`.
    ToolAnnotations,
    /// The `completions` capability. The method itself is in every revision.
    CompletionsCapability,
    /// A message beside a progress figure.
    ProgressMessage,
    /// A `title` for people beside a `name` for programs.
    Titles,
    /// `_meta` on listed items and content, and `lastModified`.
    ItemMetadata,
    /// Links to resources as content.
    ResourceLinks,
    /// `outputSchema` and `structuredContent`, for objects.
    StructuredOutput,
    /// Structured output that is not an object.
    AnyStructuredOutput,
    /// Asking the user to fill in a form.
    Forms,
    /// Defaults on every kind of form field, titled choices as `oneOf`, and multiple choice.
    RichForms,
    /// Asking the user to open a URL.
    UrlQuestions,
    /// Tools, and several blocks in one message, in sampling.
    SamplingTools,
    /// Icons, and an implementation's description and website.
    Icons,
    /// The `extensions` capability.
    Extensions,
    /// `true` or `false` as the schema of a tool's property.
    BooleanSchemas,
    /// `resultType`, by which an extension can answer with a result of its own.
    ResultTypes,
}

impl Feature {
    fn revisions(self) -> RangeInclusive<Revision> {
        use Revision::*;
        let since = |first: Revision| first..=Revision::LATEST;
        match self {
            Self::Handshake | Self::ResourceNotFoundCode => V2024_11_05..=V2025_11_25,
            Self::NullErrorId => V2024_11_05..=V2025_06_18,
            Self::Batches => V2025_03_26..=V2025_03_26,
            Self::Audio
            | Self::ToolAnnotations
            | Self::CompletionsCapability
            | Self::ProgressMessage => since(V2025_03_26),
            Self::Titles
            | Self::ItemMetadata
            | Self::ResourceLinks
            | Self::StructuredOutput
            | Self::Forms => since(V2025_06_18),
            Self::RichForms | Self::UrlQuestions | Self::SamplingTools | Self::Icons => {
                since(V2025_11_25)
            }
            Self::AnyStructuredOutput
            | Self::Extensions
            | Self::BooleanSchemas
            | Self::ResultTypes => since(V2026_07_28),
        }
    }
}

impl Revision {
    /// Every revision, oldest first.
    pub const ALL: &[Self] = &[
        Self::V2024_11_05,
        Self::V2025_03_26,
        Self::V2025_06_18,
        Self::V2025_11_25,
        Self::V2026_07_28,
    ];
    /// The newest revision.
    pub const LATEST: Self = Self::V2026_07_28;
    /// The newest revision that `initialize` can agree on.
    pub const LATEST_HANDSHAKE: Self = Self::V2025_11_25;

    /// Whether this revision has `feature`.
    pub fn has(self, feature: Feature) -> bool {
        feature.revisions().contains(&self)
    }

    /// The revision as it is written on the wire.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::V2024_11_05 => "2024-11-05",
            Self::V2025_03_26 => "2025-03-26",
            Self::V2025_06_18 => "2025-06-18",
            Self::V2025_11_25 => "2025-11-25",
            Self::V2026_07_28 => "2026-07-28",
        }
    }

    /// Every revision as it is written on the wire, newest first.
    pub fn supported() -> Vec<String> {
        Self::ALL.iter().rev().map(Self::to_string).collect()
    }
}

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Text that names none of the revisions.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown protocol revision; the supported ones are {}", Revision::supported().join(", "))]
#[non_exhaustive]
pub struct UnknownRevision;

impl FromStr for Revision {
    type Err = UnknownRevision;

    fn from_str(text: &str) -> Result<Self, UnknownRevision> {
        Self::ALL.iter().copied().find(|revision| revision.as_str() == text).ok_or(UnknownRevision)
    }
}
