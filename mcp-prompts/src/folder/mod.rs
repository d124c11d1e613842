//! Prompts as Markdown files in a folder, reloaded as they change.

mod front_matter;
mod markdown;
mod placeholders;
mod template;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::PathBuf,
};

use mcp_runtime::{
    BuildError, Catalog,
    files::{File, FileError, Tree, Watcher, decode},
};

use self::markdown::{Markdown, VS_CODE_SUFFIX};
use crate::{Prompts, entry::Entry};

const MOST_BYTES: u64 = 1 << 20;

impl Prompts {
    /// Adds the `.md` files in the folder `path`, and follows it while serving. It need not exist yet.
    ///
    /// A broken file is reported through `tracing`, with its line. Its last good version goes on being served.
    /// To be sure of hearing of one at start-up, call [`mcp_runtime::log_to_stderr`] first.
    /// A file cannot take the name of a prompt that is already there.
    #[must_use]
    pub fn with_folder(self, path: impl Into<PathBuf>) -> Self {
        let (path, mut reported) = (path.into(), Vec::new());
        let mut folder = Folder::new(path.clone(), self.catalog.clone());
        folder.load();
        let watcher = Watcher::of_whole_files(&path, move || {
            let problems = folder.load();
            problems
                .iter()
                .filter(|it| !reported.contains(*it))
                .for_each(|it| tracing::warn!("{it}"));
            reported = problems;
        });
        match watcher {
            Ok(watcher) => self.catalog.keep(watcher),
            Err(error) => self
                .catalog
                .declare(Err(BuildError::new(format!("cannot watch {}: {error}", path.display())))),
        }
        self
    }

    /// Adds the `.md` files in the folder `path` as they are now, and returns what is wrong with any.
    pub fn load_folder(&self, path: impl Into<PathBuf>) -> Vec<FileError> {
        Folder::new(path.into(), self.catalog.clone()).load()
    }

    /// What is in the folder `path` and is not read as a prompt at all, each with the reason.
    pub fn passed_over_in(path: impl Into<PathBuf>) -> Vec<FileError> {
        let tree = Tree::new(path);
        let mut passed_over = tree.left_out().unwrap_or_default();
        for file in tree.scan().unwrap_or_default().iter().filter(|file| !is_markdown(file)) {
            let path = tree.root().join(file.path());
            passed_over.push(FileError::new(&path, None, "its name does not end in .md"));
        }
        passed_over
    }
}

fn is_markdown(file: &File) -> bool {
    file.path().to_ascii_lowercase().ends_with(".md")
}

struct Folder {
    tree: Tree,
    catalog: Catalog<Entry>,
    /// For each file that is served: its prompt's name, and the text that it was made from.
    served: BTreeMap<String, (String, String)>,
    /// The names without `.prompt` under which files are served too, each with the text that it was made from.
    short_names: BTreeMap<String, String>,
}

impl Folder {
    fn new(path: PathBuf, catalog: Catalog<Entry>) -> Self {
        Self {
            tree: Tree::new(path),
            catalog: catalog.without_keeping(),
            served: BTreeMap::new(),
            short_names: BTreeMap::new(),
        }
    }

    /// Brings the catalog up to date with the folder.
    fn load(&mut self) -> Vec<FileError> {
        let mut files = match self.tree.scan() {
            Ok(files) => files,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            Err(error) => return vec![FileError::new(self.tree.root(), None, error)],
        };
        files.retain(is_markdown);
        let present: BTreeSet<&str> = files.iter().map(|file| file.path()).collect();
        for (_, (name, _)) in self.served.extract_if(.., |path, _| !present.contains(path.as_str()))
        {
            self.catalog.remove(&name);
        }
        let load = |file: &File| {
            let bytes = self.tree.read(file, MOST_BYTES);
            let bytes = bytes
                .map_err(|error| FileError::new(&self.tree.root().join(file.path()), None, error));
            bytes.and_then(|bytes| self.serve(file.path(), decode(&bytes))).err()
        };
        let problems = files.iter().filter_map(load).collect();
        self.serve_short_names();
        problems
    }

    /// VS Code calls `review.prompt.md` just `review`. That name is served too, unless another prompt has it.
    fn serve_short_names(&mut self) {
        let mut wanted = BTreeMap::new();
        for (file, (name, text)) in &self.served {
            if let Some(short) = name.strip_suffix(VS_CODE_SUFFIX) {
                wanted.insert(short, (file, text));
            }
        }
        for (name, _) in
            self.short_names.extract_if(.., |name, _| !wanted.contains_key(name.as_str()))
        {
            self.catalog.remove(&name);
        }
        for (name, (file, text)) in wanted {
            let is_due = match self.short_names.get(name) {
                Some(served) => served != text,
                None => !self.catalog.contains(name),
            };
            if is_due && let Ok(mut prompt) = Markdown::parse(file.as_ref(), text) {
                prompt.info.name = name.to_owned();
                if let Ok(entry) = Entry::new(prompt) {
                    self.catalog.insert(entry);
                    self.short_names.insert(name.to_owned(), text.clone());
                }
            }
        }
    }

    fn serve(&mut self, file: &str, text: String) -> Result<(), FileError> {
        let before = self.served.get(file);
        if before.is_some_and(|(_, served)| *served == text) {
            return Ok(());
        }
        let path = self.tree.root().join(file);
        let prompt = Markdown::parse(&path, &text)?;
        let (name, old_name) = (prompt.info.name.clone(), before.map(|(name, _)| name));
        let is_its_own = old_name == Some(&name) || self.short_names.remove(&name).is_some();
        if !is_its_own && self.catalog.contains(&name) {
            return Err(FileError::new(
                &path,
                Some(1),
                format_args!("there is a prompt `{name}` already; give this one another name"),
            ));
        }
        self.catalog
            .insert(Entry::new(prompt).map_err(|mistake| FileError::new(&path, Some(1), mistake))?);
        old_name.filter(|old| **old != name).map(|old| self.catalog.remove(old));
        self.served.insert(file.to_owned(), (name, text));
        Ok(())
    }
}
