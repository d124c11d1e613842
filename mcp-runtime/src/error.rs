//! Errors: those of handlers, and those of a server's author.

mod build;
mod handler;
mod or_fail;
mod text;

#[cfg(feature = "http")]
pub(crate) use self::handler::{BUSY, FORBIDDEN};
#[cfg(feature = "oauth")]
pub(crate) use self::text::with_sources;
pub use self::{
    build::BuildError,
    handler::{Error, ErrorKind},
    or_fail::OrFail,
    text::Quoted,
};
pub(crate) use self::{
    handler::{REQUIRED_SCOPES, RETRY_AFTER_MS},
    text::serde_reason,
};
