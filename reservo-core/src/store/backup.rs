//! A copy of the database, made while others go on writing.

use std::{
    fs::{self, File},
    path::Path,
};

use super::{Store, sqlite};
use crate::{Error, ErrorKind};

impl Store {
    /// Writes one consistent state of the database to the new file `target`. It appears whole or not at all.
    pub fn back_up(&self, target: &Path) -> Result<(), Error> {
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
        let mut partial = std::path::absolute(target).map_err(|error| refuse(error.to_string()))?;
        partial.as_mut_os_string().push(format!(".{}.partial", std::process::id()));
        let name = partial.to_str().ok_or_else(|| refuse("its name is not Unicode.".to_owned()))?;
        let file = File::create_new(&partial).map_err(|error| refuse(error.to_string()))?;

        let copy = || {
            // It holds what the database holds, so it is no more open to others.
            fs::metadata(&self.path)
                .and_then(|source| file.set_permissions(source.permissions()))
                .map_err(|it| it.to_string())?;
            let mut sql =
                sqlite::open(&self.path).map_err(|error| self.name_in(error).to_string())?;
            sql.query("VACUUM INTO ?1", &[name.into()])
                .map_err(|error| format!("the database or its copy {error}"))?;
            file.sync_all()
                .and_then(|()| fs::rename(&partial, target))
                .map_err(|error| error.to_string())
        };
        copy().inspect_err(|_| drop(fs::remove_file(&partial))).map_err(refuse)
    }
}
