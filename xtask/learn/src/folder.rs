//! The learner's own copy of the exercises.
//!
//! Beside each file, `.course/given/` keeps what it was given as. So when the course is updated, a
//! file that the learner has not touched can be told from one that holds their work.

use std::{
    env, fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde_json::json;
use xtask::cargo;

use crate::files;

const DEFAULT: &str = "course/work";
const EXERCISES: &str = "course/exercises";
/// How the exercises' manifest begins a path to one of our crates.
const PATH_TO_CRATES: &str = r#"path = "../../"#;

pub(crate) struct Folder {
    path: PathBuf,
    is_default: bool,
}

impl Folder {
    pub(crate) fn at(chosen: Option<&Path>) -> Result<Self> {
        let default = cargo::root().join(DEFAULT);
        let path = path::absolute(chosen.unwrap_or(&default))?;
        let folder = Self { is_default: path == default, path };

        let has_files = fs::read_dir(&folder.path).is_ok_and(|mut files| files.next().is_some());
        ensure!(
            folder.is_default || !has_files || folder.records().exists(),
            "{} holds other files. Choose a new or an empty folder",
            folder.path.display()
        );
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Where the course keeps what it remembers.
    pub(crate) fn records(&self) -> PathBuf {
        self.path.join(".course")
    }

    /// The path of `file` as the learner would type it.
    pub(crate) fn display(&self, file: &Path) -> String {
        let path = self.path.join(file);
        let here = env::current_dir().unwrap_or_default();
        path.strip_prefix(here).unwrap_or(&path).display().to_string()
    }

    /// Brings in what is missing, and what is new where that costs the learner no work.
    ///
    /// Returns the files that have a new version which was not brought in.
    pub(crate) fn update(&self) -> Result<Vec<PathBuf>> {
        let mut kept = Vec::new();
        for file in files::sources_in(&cargo::root().join(EXERCISES)) {
            let given = self.given(&file)?;
            let mine = self.path.join(&file);
            let baseline = self.baseline(&file);
            if mine.exists() && files::holds(&baseline, &given) {
                continue;
            }
            if self.has_changes(&file)? {
                kept.push(file);
            } else {
                files::write(&mine, &given)?;
            }
            files::write(&baseline, &given)?;
        }

        // The versions that the project is tested with. From here on the file is cargo's.
        let lock = self.path.join("Cargo.lock");
        if !lock.exists() {
            files::write(&lock, &files::read(&cargo::root().join("Cargo.lock"))?)?;
        }
        Ok(kept)
    }

    /// Whether `file` holds any work of the learner's.
    pub(crate) fn has_changes(&self, file: &Path) -> Result<bool> {
        let mine = self.path.join(file);
        let as_given_now = files::holds(&mine, &self.given(file)?);
        let as_given_before =
            files::read(&self.baseline(file)).is_ok_and(|text| files::holds(&mine, &text));
        Ok(mine.exists() && !as_given_now && !as_given_before)
    }

    /// Puts `file` back as it is given, whatever it holds.
    pub(crate) fn reset(&self, file: &Path) -> Result<()> {
        files::write(&self.path.join(file), &self.given(file)?)
    }

    fn baseline(&self, file: &Path) -> PathBuf {
        self.records().join("given").join(file)
    }

    fn given(&self, file: &Path) -> Result<String> {
        let text = files::read(&cargo::root().join(EXERCISES).join(file))?;
        if self.is_default {
            return Ok(text);
        }
        // TOML escapes a string as JSON does.
        let root = json!(cargo::root()).to_string();
        let without_closing_quote = root.strip_suffix('"').unwrap_or(&root);
        Ok(text.replace(PATH_TO_CRATES, &format!("path = {without_closing_quote}/")))
    }
}
