//! A learner with a folder of their own.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempDir;
use xtask::{cargo::root, piped};

/// All learners share one folder for builds, so that the libraries are compiled once.
static BUILDS: Mutex<()> = Mutex::new(());

pub const FIRST_TOOL: &str = "tools/src/bin/first_tool.rs";

pub struct Learner {
    folder: TempDir,
    _builds: Option<MutexGuard<'static, ()>>,
}

#[derive(Debug)]
pub struct Run {
    pub succeeded: bool,
    /// Both outputs, with one space between any two words, however they were wrapped.
    pub text: String,
}

impl Run {
    #[track_caller]
    pub fn assert_passed(&self) -> &Self {
        assert!(self.succeeded && self.text.contains("Passed:"), "{}", self.text);
        self
    }

    #[track_caller]
    pub fn assert_failed(&self) -> &Self {
        assert!(!self.succeeded, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(self.text.contains(words), "no {words:?} in: {}", self.text);
        self
    }
}

impl Learner {
    pub fn who_compiles() -> Self {
        // The lock comes first: cargo tells the files of two learners apart by their age alone.
        let builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
        Self { _builds: Some(builds), ..Self::who_only_reads() }
    }

    pub fn who_only_reads() -> Self {
        let learner = Self { folder: tempfile::tempdir().unwrap(), _builds: None };
        assert!(learner.run(&["--list"]).succeeded);
        learner
    }

    pub fn command(&self) -> Command {
        let mut learn = Command::new(env!("CARGO_BIN_EXE_learn"));
        learn.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("course"));
        learn.arg("--folder").arg(self.folder.path()).args(["--seed", "1"]);
        learn
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_and_type(arguments, "")
    }

    pub fn run_and_type(&self, arguments: &[&str], typed: &str) -> Run {
        let finished = piped::run(self.command().args(arguments), typed).unwrap();
        let text = format!("{} {}", finished.stdout, finished.stderr);
        let words: Vec<&str> = text.split_whitespace().collect();
        Run { succeeded: finished.succeeded, text: words.join(" ") }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// Takes `file` from `course/exercises`, `course/solutions` or `course/hard-coded`.
    pub fn copy(&self, from: &str, file: &str) {
        self.write(file, &in_course(from, file));
    }

    /// Takes the solution, with `old` replaced by `new`.
    pub fn solve_with(&self, file: &str, old: &str, new: &str) {
        let solution = in_course("solutions", file);
        assert!(solution.contains(old), "{file} has no {old:?}");
        self.write(file, &solution.replacen(old, new, 1));
    }
}

pub fn in_course(folder: &str, file: &str) -> String {
    fs::read_to_string(root().join("course").join(folder).join(file)).unwrap()
}
