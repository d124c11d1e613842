//! Third-party notices: the licences of the libraries in the binary, which must ship with it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result};
use serde_json::Value;
use xtask::cargo;

const LICENCE_FILE_PREFIXES: [&str; 4] = ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"];

/// Each distinct text once, under the names of the libraries that have it.
pub(crate) fn gather() -> Result<String> {
    let linked = linked_libraries()?;
    let mut command = cargo::command();
    command.args(["metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple"]);
    let metadata: Value = cargo::output(&mut command)?.parse()?;

    let mut libraries_by_text = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let library = format!("{} v{}", field(package, "name"), field(package, "version"));
        if linked.contains(&library) {
            for text in licence_texts(package)? {
                libraries_by_text.entry(text).or_default().push(library.clone());
            }
        }
    }

    let mut notices = String::new();
    for (text, libraries) in libraries_by_text {
        notices += &format!("== {}\n\n{}\n\n", libraries.join(", "), text.trim());
    }
    Ok(notices)
}

/// Each as `NAME vVERSION`. Our own crates have their path after that, and so match no package.
fn linked_libraries() -> Result<BTreeSet<String>> {
    let mut command = cargo::command();
    command.args(["tree", "--locked", "--package=reservo-server", "--edges=normal,no-proc-macro"]);
    command.args(["--prefix=none", "--format={p}"]);
    let tree = cargo::output(&mut command)?;
    Ok(tree.lines().map(|line| line.trim_end_matches(" (*)").to_owned()).collect())
}

fn field<'a>(package: &'a Value, name: &str) -> &'a str {
    package[name].as_str().unwrap_or_default()
}

/// The package's licence files. If it has none, a line that names its licence.
fn licence_texts(package: &Value) -> Result<Vec<String>> {
    let folder = Path::new(field(package, "manifest_path")).parent().context("no folder")?;
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = LICENCE_FILE_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        if is_licence && entry.path().is_file() {
            let bytes = fs::read(entry.path())?;
            texts.push(String::from_utf8_lossy(&bytes).into_owned());
        }
    }
    if texts.is_empty() {
        texts.push(format!("Under the licence {}.", field(package, "license")));
    }
    Ok(texts)
}
