//! Which exercises are passed, and which is the current one.
//!
//! Each fact is a file of its own, so a watcher and a `check` in another terminal never undo each
//! other's.

use std::{fs, path::PathBuf};

use anyhow::Result;

use crate::{files, outline::Exercise};

pub(crate) struct Progress {
    folder: PathBuf,
}

impl Progress {
    pub(crate) fn in_folder(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn has_passed(&self, exercise: &Exercise) -> bool {
        self.mark(exercise).exists()
    }

    pub(crate) fn set_passed(&self, exercise: &Exercise, has_passed: bool) -> Result<()> {
        if has_passed {
            files::write(&self.mark(exercise), "")?;
        } else if self.has_passed(exercise) {
            fs::remove_file(self.mark(exercise))?;
        }
        Ok(())
    }

    /// The name of the exercise that was last graded.
    pub(crate) fn latest(&self) -> Option<String> {
        files::read(&self.folder.join("latest")).ok()
    }

    pub(crate) fn set_latest(&self, exercise: &Exercise) -> Result<()> {
        files::write(&self.folder.join("latest"), &exercise.name)
    }

    fn mark(&self, exercise: &Exercise) -> PathBuf {
        self.folder.join("passed").join(&exercise.name)
    }
}
