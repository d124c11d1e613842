//! What the benchmark and the stress test share: a server as a process, the work, and two bare clients.
//!
//! The clients use no MCP library, so that every server meets the very same bytes.

pub mod pipe;
pub mod process;
pub mod web;
pub mod work;
