//! Mistakes of a server's author, which are found before it serves.

use std::fmt;

/// A mistake in how a server or one of its entries was put together.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BuildError(String);

impl BuildError {
    /// A mistake, in words.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

// `main` prints an error with `Debug`, and this one is meant to be read.
impl fmt::Debug for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
