//! Naming, making and removing the files of a SQLite database.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// `path` with more at the end of its name.
pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Removes a SQLite file that nobody has open, with the files beside it.
pub(super) fn remove_database(path: &Path) {
    for suffix in ["", "-wal", "-shm", "-journal"] {
        // Most of them are not there.
        let _ = fs::remove_file(with_suffix(path, suffix));
    }
}

/// A new file for its owner alone, since a copy of the database has every member's address and
/// bookings.
pub(super) fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}
