//! The few values that the database keeps about itself.

use std::sync::atomic::Ordering;

use super::{Location, Store, Transaction, sql::failure, sqlite};
use crate::{Advice, Error, random};

const SECRET: &str = "secret";
/// Takes a new value whenever someone may have lost access.
const ACCESS_STAMP: &str = "access_stamp";
const MOVED_TO: &str = "moved_to";
/// Written and deleted again, to see whether the database can grow.
const PROBE: &str = "probe";

impl Store {
    /// Random bytes, the same for every process that uses this database, for signing what they hand out.
    pub fn secret(&self) -> Result<Vec<u8>, Error> {
        let make = |tx: &mut Transaction<'_>| {
            let secret = tx.setting(SECRET)?.map_or_else(random::secret, Ok)?;
            tx.put_setting(SECRET, &secret).map(|()| secret)
        };
        let known = self.read(|tx| tx.setting(SECRET))?;
        known.map_or_else(|| self.write(make), Ok).map(String::into_bytes)
    }

    /// Fails if a booking could not be stored for want of space.
    ///
    /// It writes only when in doubt: after a write has failed so, or while the disk is nearly full.
    pub fn ensure_space(&self) -> Result<(), Error> {
        let is_nearly_full =
            matches!(&self.location, Location::Sqlite(path) if sqlite::is_short_of_space(path));
        if !is_nearly_full && !self.ran_out_of_space.load(Ordering::Relaxed) {
            return Ok(());
        }
        // More than a booking takes with its indexes, and random so that PostgreSQL cannot compress it.
        let filler: String = (0..1500).map(|_| random::secret()).collect::<Result<_, _>>()?;
        self.write(|tx| tx.put_setting(PROBE, &filler))?;
        self.write(|tx| tx.delete_setting(PROBE))?;
        self.ran_out_of_space.store(false, Ordering::Relaxed);
        Ok(())
    }
}

impl Transaction<'_> {
    pub(crate) fn access_stamp(&mut self) -> Result<String, Error> {
        Ok(self.setting(ACCESS_STAMP)?.unwrap_or_default())
    }

    pub(crate) fn note_change_of_access(&mut self) -> Result<(), Error> {
        self.put_setting(ACCESS_STAMP, &random::id("")?)
    }

    pub(super) fn note_move(&mut self, target: &Store) -> Result<(), Error> {
        self.put_setting(MOVED_TO, &target.to_string())
    }

    pub(super) fn forget_move(&mut self) -> Result<(), Error> {
        self.delete_setting(MOVED_TO)
    }

    pub(super) fn moved_to(&mut self) -> Result<Option<String>, Error> {
        self.setting(MOVED_TO)
    }

    /// A forgotten process must not go on booking in the old place, where nobody would see it.
    pub(super) fn ensure_not_moved(&mut self) -> Result<(), Error> {
        let Some(target) = self.moved_to()? else { return Ok(()) };
        Err(failure(format!("was moved to {target}.")).with_advice(Advice::FollowMove))
    }

    fn delete_setting(&mut self, name: &str) -> Result<(), Error> {
        self.0.query("DELETE FROM settings WHERE name = ?1", &[name.into()]).map(drop)
    }

    fn setting(&mut self, name: &str) -> Result<Option<String>, Error> {
        let row = self.0.query("SELECT value FROM settings WHERE name = ?1", &[name.into()])?.pop();
        row.map(|mut row| row.text()).transpose()
    }

    fn put_setting(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let statement =
            "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2";
        self.0.query(statement, &[name.into(), value.into()]).map(drop)
    }
}
