//! A mistake in a file, with the place where it is.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A mistake in a file. It is shown as `path:line: what`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    path: PathBuf,
    line: Option<usize>,
    message: String,
}

impl FileError {
    /// A mistake at `line`, counted from 1, or in the file as a whole.
    pub fn new(path: &Path, line: Option<usize>, message: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line, message: message.to_string() }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.path.display(), self.message)
    }
}
