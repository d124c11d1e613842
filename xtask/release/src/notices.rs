//! The licences of the libraries inside the binary, which ask to go along with it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result};
use serde_json::Value;
use xtask::cargo;

/// Each distinct text once, under the libraries that have it.
pub(crate) fn gather() -> Result<String> {
    let tree = "tree --locked --package=reservo-server --edges=normal,no-proc-macro --prefix=none --format={p}";
    let tree = cargo::output(cargo::command().args(tree.split(' ')))?;
    let linked: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = ["metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple"];
    let metadata: Value = cargo::output(cargo::command().args(metadata))?.parse()?;

    let mut by_text = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if linked.contains(name.as_str()) {
            let mut texts =
                licence_files(Path::new(field("manifest_path")).parent().context("no folder")?)?;
            texts.extend(
                texts.is_empty().then(|| format!("Under the licence {}.", field("license"))),
            );
            texts.into_iter().for_each(|text| by_text.entry(text).or_default().push(name.clone()));
        }
    }
    Ok(by_text
        .into_iter()
        .map(|(text, names)| format!("== {}\n\n{}\n\n", names.join(", "), text.trim()))
        .collect())
}

fn licence_files(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (name, path) =
            entry.map(|it| (it.file_name().to_string_lossy().to_uppercase(), it.path()))?;
        if path.is_file()
            && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|it| name.starts_with(it))
        {
            texts.push(String::from_utf8_lossy(&fs::read(path)?).into_owned());
        }
    }
    Ok(texts)
}
