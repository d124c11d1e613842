//! What cargo and the file system say about this workspace.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

/// A crate, as `cargo metadata` describes it.
#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub dependencies: Vec<Dependency>,
    /// The registries that it may be published to. None means any.
    pub publish: Option<Vec<String>>,
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    /// "dev" or "build", unless it is an ordinary one.
    pub kind: Option<String>,
    /// Only our own crates have one.
    pub path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

impl Package {
    /// The files at which its library and its programs begin, such as `src/lib.rs`.
    pub fn root_files(&self) -> impl Iterator<Item = &Path> {
        self.targets
            .iter()
            .filter(|target| target.kind == ["lib"] || target.kind == ["bin"])
            .map(|target| target.src_path.as_path())
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs cargo, and returns what it printed.
pub fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).current_dir(root()).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The crates in the top-level folders whose names `is_wanted` accepts.
pub fn packages_in(is_wanted: impl Fn(&str) -> bool) -> Vec<Package> {
    let json = cargo(&["metadata", "--format-version=1", "--no-deps"]);
    let Metadata { mut packages, workspace_root } = serde_json::from_str(&json).unwrap();
    packages.retain(|package| {
        let manifest = package.manifest_path.strip_prefix(&workspace_root).unwrap();
        let top_folder = manifest.iter().next().unwrap();
        is_wanted(top_folder.to_str().unwrap())
    });
    assert!(!packages.is_empty(), "no crate of the workspace is in such a folder");
    packages
}

/// Every Rust file below `folder`, but for what is built, downloaded, hidden or a learner's own.
pub fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_ours) {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

fn is_ours(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_foreign = name.starts_with('.') || name == "node_modules" || is_build_folder(entry);
    let is_a_learner_s = entry.path().ends_with("course/work");
    entry.depth() == 0 || !(is_foreign || is_a_learner_s)
}

fn is_build_folder(entry: &DirEntry) -> bool {
    entry.file_name() == "target" && entry.path().with_file_name("Cargo.toml").exists()
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}
