//! What primitives need to serve files that people edit: finding them, reading them, and seeing them change.

mod text;
mod tree;
mod watch;

pub use text::{FileError, decode, decode_naming_encoding, front_matter};
pub use tree::{File, Tree};
pub use watch::Watcher;
