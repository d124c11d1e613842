//! Moving frames between a client and [dispatch](crate::dispatch).

mod lines;
mod stdio;
mod stream;

#[cfg(feature = "http")]
pub(crate) use stdio::log_to_stderr;
