//! Questions to the client, written once for both eras.
//!
//! A handler never waits for an answer. It stops, and runs again from the top with the answer on record:
//!
//! ```
//! use mcp_runtime::{Context, Error};
//!
//! async fn empty_the_bin(cx: Context) -> Result<String, Error> {
//!     cx.confirm("sure", "Delete 12 files for good?")?;
//!     cx.act(async { Ok("Deleted 12 files.".into()) }).await
//! }
//! ```
//!
//! In the stateless era the questions go out as the result, and the record travels with the client, signed.
//! In the handshake era they go out as requests while the record stays in memory. Since both run the handler
//! again, it cannot work on one and act twice on the other.

mod form;
mod question;

pub use form::Form;
pub use mcp_protocol::sampling::{CreateMessage, SamplingMessage};
pub use question::{Answer, OpenUrl, Question, Roots};
