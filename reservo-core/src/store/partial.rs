//! A database file that is being made. It appears under its real name whole, or not at all.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::files::{create_private, remove_database, with_suffix};

/// It is removed when it is dropped.
pub(super) struct PartialFile {
    path: PathBuf,
    file: File,
}

impl PartialFile {
    /// An empty file beside `target`, which SQLite takes for an empty database.
    pub(super) fn beside(target: &Path) -> io::Result<Self> {
        let path = with_suffix(target, &format!(".{}.partial", std::process::id()));
        let file = create_private(&path)?;
        Ok(Self { path, file })
    }

    /// Whatever opens it there must close it before the file is put anywhere.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Fills it with the bytes of the database `source`, which is left as it is.
    pub(super) fn copy_from(&mut self, source: &Path) -> io::Result<()> {
        io::copy(&mut File::open(source)?, &mut self.file)?;
        // A database that was not closed has its last changes in its `-wal`.
        if let Ok(mut log) = File::open(with_suffix(source, "-wal")) {
            let mut own_log = create_private(&with_suffix(&self.path, "-wal"))?;
            io::copy(&mut log, &mut own_log)?;
        }
        Ok(())
    }

    pub(super) fn take_owner_and_mode(&self, model: &fs::Metadata) -> io::Result<()> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and anyone else's is theirs already.
            let _ = fchown(&self.file, Some(model.uid()), Some(model.gid()));
        }
        self.file.set_permissions(model.permissions())
    }

    /// Fails if some of it is still in a `-wal`, which closing its last connection should have
    /// emptied.
    pub(super) fn ensure_whole(&self) -> io::Result<()> {
        if with_suffix(&self.path, "-wal").exists() {
            return Err(io::Error::other("it could not be finished. The disk may be full"));
        }
        self.file.sync_all()
    }

    pub(super) fn put_at(self, target: &Path) -> io::Result<()> {
        fs::rename(&self.path, target)?;
        // The new name is on disk once its folder is. Not every system lets a folder be opened.
        let target = std::path::absolute(target)?;
        if let Some(folder) = target.parent()
            && let Ok(folder) = File::open(folder)
        {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        remove_database(&self.path);
    }
}
