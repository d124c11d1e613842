//! JSON-RPC 2.0, the envelope around every MCP message.
//!
//! Reading borrows from the frame and leaves each parameter as raw JSON, so that it is decoded once, by
//! whoever knows its type.

mod error;
mod fields;
mod id;
mod read;
mod scan;
pub mod write;

pub use error::{ErrorObject, code};
pub use fields::{Fields, Raw};
pub use id::RequestId;
pub use read::{Frame, Malformed, Message, Request, Response};
