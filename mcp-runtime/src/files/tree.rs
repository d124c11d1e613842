//! The files in a folder, and nothing outside it.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use cap_std::{ambient_authority, fs::Dir};

const MOST_DEPTH: usize = 32;
const MOST_FILES: usize = 100_000;

/// A folder whose files are served. Symbolic links inside it are passed over.
#[derive(Debug, Clone)]
pub struct Tree {
    root: PathBuf,
    dotfiles: bool,
}

/// A file as it was when its [`Tree`] was scanned. Two are equal if it has not changed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    path: String,
    size: u64,
    modified: Option<SystemTime>,
}

impl File {
    /// Its path inside the tree, with `/` between the parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its size in bytes.
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl Tree {
    /// The folder `root`, without the files and folders whose names start with a dot.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), dotfiles: false }
    }

    /// Includes those after all. They are where secrets live: `.env`, `.git`, `.ssh`.
    #[must_use]
    pub fn with_dotfiles(self) -> Self {
        Self { dotfiles: true, ..self }
    }

    /// The folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Every file, in the order of their paths. What cannot be read, or has a name that is not Unicode, is left out.
    pub fn scan(&self) -> io::Result<Vec<File>> {
        let mut files = Vec::new();
        self.scan_into(&self.open()?, "", &mut files)?;
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// The bytes of `file`, unless there are more than `limit`. This blocks.
    ///
    /// Whatever has happened to the folder since the scan, the system keeps the path inside it.
    pub fn read(&self, file: &File, limit: u64) -> io::Result<Vec<u8>> {
        let folder = self.open()?;
        if !folder.symlink_metadata(&file.path)?.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        let mut bytes = Vec::new();
        folder.open(&file.path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(io::Error::other(format!("it is larger than the limit of {limit} bytes")));
        }
        Ok(bytes)
    }

    fn open(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.root, ambient_authority())
    }

    fn scan_into(&self, folder: &Dir, prefix: &str, files: &mut Vec<File>) -> io::Result<()> {
        if prefix.matches('/').count() > MOST_DEPTH || files.len() > MOST_FILES {
            return Err(io::Error::other(format!(
                "it is past the limit of {MOST_FILES} files or {MOST_DEPTH} levels"
            )));
        }
        for entry in folder.entries()?.flatten() {
            let (Ok(name), Ok(about)) = (entry.file_name().into_string(), entry.metadata()) else {
                continue;
            };
            if name.starts_with('.') && !self.dotfiles {
                continue;
            }
            if about.is_file() {
                let modified = about.modified().ok().map(|time| time.into_std());
                files.push(File { path: format!("{prefix}{name}"), size: about.len(), modified });
            } else if about.is_dir()
                && let Ok(inner) = entry.open_dir()
            {
                self.scan_into(&inner, &format!("{prefix}{name}/"), files)?;
            }
        }
        Ok(())
    }
}
