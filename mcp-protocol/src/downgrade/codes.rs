//! The error code that differs between revisions.

use crate::{Feature, Method, Revision, jsonrpc::code, resources::ReadResource};

/// The error code that says "not found" in answer to `method`.
pub fn not_found_code(method: &str, revision: Revision) -> i64 {
    if method == ReadResource::NAME && revision.has(Feature::ResourceNotFoundCode) {
        code::RESOURCE_NOT_FOUND
    } else {
        code::INVALID_PARAMS
    }
}
