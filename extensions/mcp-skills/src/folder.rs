//! Reading skills from a folder on disk.

use std::{collections::BTreeMap, io};

use mcp_resources::Tree;
use mcp_runtime::BuildError;

use crate::{
    entry::{MAX_BYTES, check_size},
    uri::file_name,
};

/// The contents of every skill's files, by path. A file of no skill is not read.
pub(crate) fn read_skills(tree: &Tree) -> Result<BTreeMap<String, Vec<u8>>, BuildError> {
    let found = tree.scan().map_err(|error| unreadable(tree, "", &error))?;
    let mut contents = BTreeMap::new();
    for manifest in found.iter().filter(|file| file_name(file.path()) == "SKILL.md") {
        let prefix = manifest.path().trim_end_matches("SKILL.md");
        // The files are sorted by path, so those of one skill follow each other.
        let first = found.partition_point(|file| file.path() < prefix);
        let files = found[first..].iter().take_while(|file| file.path().starts_with(prefix));
        let sizes = files.clone().map(|file| file.size());
        check_size(prefix.trim_end_matches('/'), sizes)?;

        for file in files {
            let path = file.path();
            // A nested skill's files are met again under the skill around it.
            if contents.contains_key(path) {
                continue;
            }
            let bytes =
                tree.read(file, MAX_BYTES).map_err(|error| unreadable(tree, path, &error))?;
            contents.insert(path.to_owned(), bytes);
        }
    }
    Ok(contents)
}

fn unreadable(tree: &Tree, path: &str, error: &io::Error) -> BuildError {
    BuildError::new(format!("{}: {error}", tree.root().join(path).display()))
}
