//! The venue file on disk, and the other text files that an operator hands over.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
};

use mcp_runtime::files::{FileError, decode};
use reservo_core::Venue;

const MOST_BYTES: u64 = 16 << 20;

pub(crate) struct VenueFile(PathBuf);

impl VenueFile {
    pub(crate) const NAME: &str = "reservo.toml";

    /// The file at `path`, or the one in the folder `path`.
    pub(crate) fn at(path: &Path) -> Self {
        Self(if path.is_dir() { path.join(Self::NAME) } else { path.to_owned() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// The folder of the venue's own prompts.
    pub(crate) fn prompts(&self) -> PathBuf {
        self.0.with_file_name("prompts")
    }

    pub(crate) fn read(&self) -> Result<Venue, FileError> {
        Venue::parse(&read_text(&self.0)?, None)
            .map_err(|mistake| FileError::new(&self.0, Some(mistake.line), mistake.message))
    }
}

/// A file's text, in whichever encoding it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > MOST_BYTES => {
            Err(FileError::new(path, None, "it is over the limit of 16 MiB"))
        }
        Ok(_) => Ok(decode(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(FileError::new(path, None, "there is no such file; check its name and folder"))
        }
        Err(error) => Err(FileError::new(path, None, error)),
    }
}
