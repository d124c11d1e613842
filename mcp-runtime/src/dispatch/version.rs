//! The errors of a request that names an unknown protocol version, or does not say enough of its client.

use mcp_protocol::{Revision, jsonrpc::code};
use serde_json::json;

use crate::{Error, Quoted};

/// How much of an unknown version is repeated in the error's data.
const MAX_REPEATED_CHARS: usize = 120;

/// The revision that `version` names, or the error that lists the ones there are.
pub(crate) fn parse_revision(version: &str) -> Result<Revision, Error> {
    version.parse().map_err(|_| unsupported(version))
}

fn unsupported(version: &str) -> Error {
    let supported = Revision::supported();
    let message = format!(
        "Unsupported protocol version {}. Use one of: {}.",
        Quoted(version),
        supported.join(", ")
    );
    let requested: String = version.chars().take(MAX_REPEATED_CHARS).collect();
    let data = json!({ "supported": supported, "requested": requested });
    Error::protocol(code::UNSUPPORTED_VERSION, message).with_data(data)
}

pub(super) fn missing_meta(keys: &[&str]) -> Error {
    let keys = keys.join("` and `");
    Error::invalid_params(format!(
        "`params._meta` lacks `{keys}`. Send that with every request, or begin with `initialize`."
    ))
}
