//! A real language model in the model's seat. Start with [`turn`], which is the whole loop.
//!
//! None of this is MCP, which ends at the host. How a host talks to its model is its own affair,
//! and here the crate `genai` does it.

pub(crate) mod client;
mod errors;
mod guard;
mod provider;
pub(crate) mod sampling;
pub(crate) mod tools;
pub(crate) mod turn;
mod urls;
