//! `mcp_runtime::files`, as released in 0.1.0.

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
};

use mcp_runtime::files::{File, FileError, Tree, Watcher};
use serde::de::DeserializeOwned;

fn functions() {
    let _: fn(&[u8]) -> String = mcp_runtime::files::decode;

    fn front_matter<'a, T: DeserializeOwned>(
        path: &Path,
        text: &'a str,
    ) -> Result<(Option<T>, &'a str), FileError> {
        mcp_runtime::files::front_matter::<T>(path, text)
    }
}

fn file_error() {
    implements!(FileError: Debug + Clone + PartialEq + Eq + std::error::Error + Display);
    implements!(FileError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn new(path: &Path, line: Option<usize>, message: impl Display) -> FileError {
        FileError::new(path, line, message)
    }
}

fn file() {
    implements!(File: Debug + Clone + PartialEq + Eq);
    implements!(File: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&File) -> &str = File::path;
    let _: fn(&File) -> u64 = File::size;
}

fn tree() {
    implements!(Tree: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Tree) -> Tree = Tree::with_dotfiles;
    let _: fn(&Tree) -> &Path = Tree::root;
    let _: fn(&Tree) -> std::io::Result<Vec<File>> = Tree::scan;
    let _: fn(&Tree, &File, u64) -> std::io::Result<Vec<u8>> = Tree::read;

    fn new(root: impl Into<PathBuf>) -> Tree {
        Tree::new(root)
    }
}

fn watcher() {
    implements!(Watcher: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn new(path: &Path, look: impl FnMut() + Send + 'static) -> std::io::Result<Watcher> {
        Watcher::new(path, look)
    }
}
