//! The `-lock` file beside a database, which says that it is in use and which files its users have
//! open.
//!
//! A process that starts after the database was replaced would pair the new file with the old
//! `-wal`, and damage it. Each connection holds a shared lock on this file, so a newcomer can tell.
//! The last to leave removes it.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, Write},
    path::PathBuf,
};

use super::identity::{Files, Identity};

/// A record is padded to this, so that writing one replaces the last in one step.
const RECORD_BYTES: usize = 200;

pub(super) struct LockFile {
    file: File,
    path: PathBuf,
}

impl LockFile {
    /// Takes a shared lock, as each user of `files` does. None where there can be no lock file;
    /// SQLite then works without.
    pub(super) fn shared(files: &Files) -> Option<Self> {
        let lock_file = Self::open(files)?;
        // What a process that was killed has left in it means nothing.
        if lock_file.file.try_lock().is_ok() {
            lock_file.file.set_len(0).ok()?;
        }
        lock_file.file.lock_shared().ok()?;
        Some(lock_file)
    }

    /// Takes the only lock. It is an error if anyone has one.
    pub(super) fn exclusive(files: &Files) -> Result<Option<Self>, TryLockError> {
        let Some(lock_file) = Self::open(files) else { return Ok(None) };
        match lock_file.file.try_lock() {
            Ok(()) => Ok(Some(lock_file)),
            Err(TryLockError::Error(_)) => Ok(None),
            Err(in_use) => Err(in_use),
        }
    }

    fn open(files: &Files) -> Option<Self> {
        // Windows needs none, and there a shared lock would forbid writing the record.
        if cfg!(not(unix)) {
            return None;
        }
        let path = files.beside("-lock");
        let file = File::options().read(true).write(true).create(true).truncate(false).open(&path);
        Some(Self { file: file.ok()?, path })
    }

    /// The files that the others have open, if there are others.
    pub(super) fn recorded(&mut self) -> Option<Identity> {
        let mut record = String::new();
        self.file.read_to_string(&mut record).ok()?;
        Identity::parse(&record)
    }

    pub(super) fn record(&mut self, identity: &Identity) -> io::Result<()> {
        self.file.rewind()?;
        let padded = format!("{:RECORD_BYTES$}", identity.to_string());
        self.file.write_all(padded.as_bytes())
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        let is_last = self.file.unlock().is_ok() && self.file.try_lock().is_ok();
        if is_last {
            let _ = fs::remove_file(&self.path);
        }
    }
}
