//! From the errors of `reservo-core` to those of the protocol.

use mcp_runtime::Error;
use reservo_core::ErrorKind;

use crate::advice;

/// What a member is told of a database failure, whose real message names files and hosts.
pub(crate) const DATABASE_DOWN: &str = "The venue's database is not available. \
    Try again shortly; a retry never books or charges twice.";

/// Turns an error of `reservo-core` into the one that a handler returns.
pub fn protocol_error(error: reservo_core::Error) -> Error {
    let error = advice::with_commands(error);
    match error.kind() {
        ErrorKind::Invalid => Error::invalid_argument(error.to_string()),
        ErrorKind::NotFound => Error::not_found(error.to_string()),
        _ => Error::failed(error.to_string()),
    }
}
