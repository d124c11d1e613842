//! JSON-RPC 2.0, the envelope around every MCP message.
//!
//! Reading borrows from the frame and leaves each parameter as raw JSON, so that it is decoded once, by
//! whoever knows its type.

mod error;
pub(crate) mod fields;
mod id;
mod read;
pub mod write;

pub use error::{ErrorObject, code};
pub use fields::Fields;
pub use id::RequestId;
pub use read::{Frame, Malformed, Message, Request, Response};
