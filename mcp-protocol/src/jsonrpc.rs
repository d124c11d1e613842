//! JSON-RPC 2.0, the envelope around every MCP message.
//!
//! Reading borrows from the frame and leaves each parameter as raw JSON, so that it is decoded once, by
//! whoever knows its type. The reading and writing of whole messages is shared by `mcp-runtime` and `mcp-host`,
//! and is no public API.

mod decode;
mod error;
mod fields;
mod frame;
mod id;
mod message;
mod raw;
mod scan;
#[doc(hidden)]
pub mod write;

pub use decode::RawBuf;
pub use error::{ErrorObject, code};
pub use fields::Fields;
#[doc(hidden)]
pub use frame::Frame;
pub use id::RequestId;
#[doc(hidden)]
pub use message::{Malformed, Message, Request, Response};
pub use raw::Raw;
