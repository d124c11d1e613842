//! Older revisions: what one lacks is left out, or turned into something that it has.
//!
//! A value is built once, for the newest revision, and is downgraded on its way to the wire. All the rules for that
//! are in this folder, so that no other code needs to know one revision from another.

pub(crate) mod codes;
mod content;
mod lifecycle;
mod primitives;
mod questions;

use serde_json::Value;

use crate::{Feature, JsonObject, Revision};

/// A value that can be sent on any revision.
///
/// For a type that is the same on all of them, `impl Downgrade for Mine {}` is enough.
pub trait Downgrade {
    /// Rewrites the value so that it holds only what `revision` has.
    fn downgrade(&mut self, revision: Revision) {
        let _ = revision;
    }
}

impl<T: Downgrade> Downgrade for Vec<T> {
    fn downgrade(&mut self, revision: Revision) {
        for item in self {
            item.downgrade(revision);
        }
    }
}

impl<T: Downgrade> Downgrade for Option<T> {
    fn downgrade(&mut self, revision: Revision) {
        if let Some(value) = self {
            value.downgrade(revision);
        }
    }
}

impl Downgrade for Value {}
impl Downgrade for JsonObject {}

/// Leaves `field` out unless `revision` has `feature`.
fn needs<T>(feature: Feature, revision: Revision, field: &mut Option<T>) {
    if !revision.has(feature) {
        *field = None;
    }
}

/// The feature that a tool's structured output needs. Objects came before other values.
pub(crate) fn output_feature(is_object: bool) -> Feature {
    if is_object { Feature::StructuredOutput } else { Feature::AnyStructuredOutput }
}
