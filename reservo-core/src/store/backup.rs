//! A copy of the database, made while others go on writing.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::{Copied, Place, Store};
use crate::{Error, ErrorKind};

impl Store {
    /// Writes one consistent state of the database to the new SQLite file `target`, which appears whole or
    /// not at all.
    pub fn back_up(&self, target: &Path) -> Result<Copied, Error> {
        let refuse = |why: String| {
            Error::new(
                ErrorKind::Output,
                format!("No backup was written to {}: {why}", target.display()),
            )
        };
        if !self.exists() {
            return Err(refuse(format!("there is no database at {self}.")));
        }
        if target.symlink_metadata().is_ok() {
            return Err(refuse("it exists already. Choose a new name.".to_owned()));
        }
        let partial = with_suffix(target, &format!(".{}.partial", std::process::id()));
        let file = File::create_new(&partial).map_err(|error| refuse(error.to_string()))?;

        let copy = || {
            self.protect(&file).map_err(|error| error.to_string())?;
            // The copy's last connection closes here, which leaves it as one file.
            let copied =
                self.copy_to(&Self::sqlite(&partial)).map_err(|error| error.to_string())?;
            if with_suffix(&partial, "-wal").exists() {
                return Err("it could not be finished. The disk may be full.".to_owned());
            }
            let placed = file.sync_all().and_then(|()| fs::rename(&partial, target));
            // The new name is on disk once its folder is. Not every system lets a folder be opened.
            let folder =
                std::path::absolute(target).ok().and_then(|it| File::open(it.parent()?).ok());
            let _ = folder.map(|it| it.sync_all());
            placed.map(|()| copied).map_err(|error| error.to_string())
        };
        copy().map_err(|why| {
            for suffix in ["", "-wal", "-shm"] {
                let _ = fs::remove_file(with_suffix(&partial, suffix));
            }
            refuse(why)
        })
    }

    /// A copy holds what the database holds, so it is no more open to others.
    pub(super) fn protect(&self, copy: &File) -> io::Result<()> {
        match &self.place {
            Place::Sqlite(path) => copy.set_permissions(fs::metadata(path)?.permissions()),
            #[cfg(unix)]
            Place::Postgres(_) => {
                copy.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))
            }
            #[cfg(not(unix))]
            Place::Postgres(_) => Ok(()),
        }
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
