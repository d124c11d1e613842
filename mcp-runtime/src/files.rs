//! What primitives need to serve files that people edit: finding them, reading them, and seeing them change.

mod error;
mod front_matter;
mod text;
mod tree;
mod watch;

pub use error::FileError;
pub use front_matter::front_matter;
pub use text::{decode, decode_naming_encoding};
pub use tree::{File, Tree};
pub use watch::Watcher;
