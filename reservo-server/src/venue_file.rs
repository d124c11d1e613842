//! The venue file on disk, and the other text files that an operator hands over.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use mcp_runtime::{
    files::{FileError, decode_naming_encoding},
    log,
};
use reservo_core::Venue;

const MOST_BYTES: u64 = 16 << 20;
const MOST_NAMED: usize = 10;
/// A file that has changed more recently than this may be half-written.
const SETTLED: Duration = Duration::from_millis(500);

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

    /// Waits, for a few seconds at most, until the file has stopped changing. A host may start a server at any moment.
    pub(crate) fn settle(&self) {
        for _ in 0..10 {
            let age = self.0.metadata().ok().and_then(|file| file.modified().ok()?.elapsed().ok());
            let Some(rest) = age.and_then(|age| SETTLED.checked_sub(age)) else { return };
            std::thread::sleep(rest);
        }
    }

    pub(crate) fn read(&self) -> Result<Venue, FileError> {
        let (text, encoding) = read_text(&self.0)?;
        let venue = Venue::parse(&text, None)
            .map_err(|mistake| FileError::new(&self.0, Some(mistake.line), mistake.message))?;
        if !encoding.starts_with("UTF") {
            self.warn_of_guess(encoding, &venue);
        }
        Ok(venue)
    }

    /// A room is known by its name, so after a wrong guess its bookings would not block it.
    fn warn_of_guess(&self, encoding: &str, venue: &Venue) {
        let names = venue.rooms().iter().map(|room| room.name.as_str());
        let at_risk: Vec<&str> = names.filter(|name| !name.is_ascii()).take(MOST_NAMED).collect();
        if at_risk.is_empty() {
            return;
        }
        log::warn(format_args!(
            "{} was read as {encoding}, which is a guess, and gives the room names {}. A misread name makes a new room; save the file as UTF-8",
            self.0.display(),
            at_risk.join(", ")
        ));
    }
}

/// A file's text, and the encoding that it was saved in.
pub(crate) fn read_text(path: &Path) -> Result<(String, &'static str), FileError> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 > MOST_BYTES => {
            Err(FileError::new(path, None, "it is over the limit of 16 MiB"))
        }
        Ok(_) => Ok(decode_naming_encoding(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(FileError::new(path, None, "there is no such file; check its name and folder"))
        }
        Err(error) => Err(FileError::new(path, None, error)),
    }
}
