//! Keeping a catalog of prompts in step with a folder of files.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::PathBuf,
};

use mcp_runtime::{
    Catalog,
    files::{File, FileError, Tree, decode},
};

use super::markdown::{Markdown, VS_CODE_SUFFIX};
use crate::entry::Entry;

const MAX_FILE_BYTES: u64 = 1 << 20;

pub(super) struct Loader {
    tree: Tree,
    catalog: Catalog<Entry>,
    /// By the file's path.
    served: BTreeMap<String, ServedFile>,
    /// The names without `.prompt` under which files are served too, each with the text that it was made from.
    short_names: BTreeMap<String, String>,
}

struct ServedFile {
    prompt_name: String,
    text: String,
}

pub(super) fn is_markdown(file: &File) -> bool {
    file.path().to_ascii_lowercase().ends_with(".md")
}

impl Loader {
    pub(super) fn new(path: PathBuf, catalog: &Catalog<Entry>) -> Self {
        Self {
            tree: Tree::new(path),
            catalog: catalog.without_keeping(),
            served: BTreeMap::new(),
            short_names: BTreeMap::new(),
        }
    }

    /// Brings the catalog up to date with the folder, and returns what is wrong with any file.
    pub(super) fn load(&mut self) -> Vec<FileError> {
        let mut files = match self.tree.scan() {
            Ok(files) => files,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return vec![FileError::new(self.tree.root(), None, error)],
        };
        files.retain(is_markdown);

        let present: BTreeSet<&str> = files.iter().map(File::path).collect();
        let gone = self.served.extract_if(.., |path, _| !present.contains(path.as_str()));
        for (_, served) in gone {
            self.catalog.remove(&served.prompt_name);
        }

        let mut problems = Vec::new();
        for file in &files {
            if let Err(problem) = self.load_file(file) {
                problems.push(problem);
            }
        }
        self.serve_short_names();
        problems
    }

    fn load_file(&mut self, file: &File) -> Result<(), FileError> {
        let path = self.tree.root().join(file.path());
        let bytes = self.tree.read(file, MAX_FILE_BYTES);
        let text = decode(&bytes.map_err(|error| FileError::new(&path, None, error))?);
        let before = self.served.get(file.path());
        if before.is_some_and(|served| served.text == text) {
            return Ok(());
        }

        let prompt = Markdown::parse(&path, &text)?;
        let name = prompt.info.name.clone();
        let old_name = before.map(|served| &served.prompt_name);
        let is_renamed = old_name != Some(&name);
        if is_renamed {
            // A file's own name wins over another's short name.
            let was_a_short_name = self.short_names.remove(&name).is_some();
            if !was_a_short_name && self.catalog.contains(&name) {
                let why = format!("there is a prompt `{name}` already; give this one another name");
                return Err(FileError::new(&path, Some(1), why));
            }
        }

        let entry =
            Entry::new(prompt).map_err(|mistake| FileError::new(&path, Some(1), mistake))?;
        self.catalog.insert(entry);
        if is_renamed && let Some(old_name) = old_name {
            self.catalog.remove(old_name);
        }
        self.served.insert(file.path().to_owned(), ServedFile { prompt_name: name, text });
        Ok(())
    }

    /// VS Code calls `review.prompt.md` just `review`. That name is served too, unless another prompt has it.
    fn serve_short_names(&mut self) {
        let mut wanted = BTreeMap::new();
        for (path, served) in &self.served {
            if let Some(short_name) = served.prompt_name.strip_suffix(VS_CODE_SUFFIX) {
                wanted.insert(short_name, (path, &served.text));
            }
        }
        let gone = self.short_names.extract_if(.., |name, _| !wanted.contains_key(name.as_str()));
        for (name, _) in gone {
            self.catalog.remove(&name);
        }

        for (name, (path, text)) in wanted {
            let is_due = match self.short_names.get(name) {
                Some(served_text) => served_text != text,
                None => !self.catalog.contains(name),
            };
            if is_due && let Some(entry) = entry_named(name, path, text) {
                self.catalog.insert(entry);
                self.short_names.insert(name.to_owned(), text.clone());
            }
        }
    }
}

fn entry_named(name: &str, path: &str, text: &str) -> Option<Entry> {
    let mut prompt = Markdown::parse(path.as_ref(), text).ok()?;
    prompt.info.name = name.to_owned();
    Entry::new(prompt).ok()
}
