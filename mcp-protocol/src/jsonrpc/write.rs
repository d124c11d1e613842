//! Writing JSON-RPC messages.

mod envelope;
mod messages;

pub use envelope::{CommonFields, Envelope, ResultMeta};
pub use messages::{Call, Failure, Merged, Success};
