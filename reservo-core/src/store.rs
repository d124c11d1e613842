//! The database.
//!
//! [`Ledger`] holds every query, written against the small [`Sql`](sql::Sql) trait. A [`Store`] hands one out
//! for the length of a transaction.

mod backup;
mod events;
mod ledger;
mod members;
mod schema;
mod sql;
mod sqlite;

use std::{fmt, path::PathBuf};

use parking_lot::Mutex;

pub(crate) use self::ledger::{Filter, Ledger};
use self::sql::{Access, Sql};
use crate::{Error, ErrorKind};

/// Where bookings are kept. It opens at first use, and again after a failure.
pub struct Store {
    path: PathBuf,
    connection: Mutex<Option<Box<dyn Sql>>>,
}

impl Store {
    /// The SQLite database at `path`. It is made, with its folder, if it is not there.
    pub fn sqlite(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        // An absolute path is never one of SQLite's special names, such as `:memory:`.
        Self { path: std::path::absolute(&path).unwrap_or(path), connection: Mutex::new(None) }
    }

    /// Whether it has been made yet.
    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Reads from one consistent state of the database.
    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&mut Ledger<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.transaction(Access::Read, work)
    }

    /// Checks and changes under the database's one write lock. On an error nothing has changed; on success
    /// the change is on disk.
    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&mut Ledger<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.transaction(Access::Write, work)
    }

    fn transaction<T>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Ledger<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut idle = self.connection.lock();
        let run = || {
            // The connection is put back only if all goes well. Dropping it rolls back, after a panic too.
            let mut sql = idle.take().map_or_else(|| sqlite::open(&self.path), Ok)?;
            sql.begin(access)?;
            // A newer program may have upgraded the database since it was opened.
            schema::ensure_current(&mut *sql)?;
            let outcome = work(&mut Ledger(&mut *sql));
            match &outcome {
                Ok(_) => sql.script("COMMIT")?,
                Err(error) if error.kind() == ErrorKind::Storage => return outcome,
                Err(_) => sql.script("ROLLBACK")?,
            }
            *idle = Some(sql);
            outcome
        };
        run().map_err(|error| self.name_in(error))
    }

    fn name_in(&self, error: Error) -> Error {
        if error.kind() == ErrorKind::Storage {
            Error::new(ErrorKind::Storage, format!("The database {self} {error}"))
        } else {
            error
        }
    }
}

/// Where it is.
impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Store").field(&self.path).finish()
    }
}
