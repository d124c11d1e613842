//! How a file or a folder looks from outside, for changes that no event tells of: on a network drive, through a hard
//! link, or in a single file that is mounted into a container.

use std::{fs, path::Path, time::SystemTime};

use crate::files::{File, Tree};

#[derive(PartialEq)]
pub(super) enum Snapshot {
    Unreadable,
    File { size: u64, modified: Option<SystemTime> },
    Folder(Vec<File>),
}

impl Snapshot {
    pub(super) fn of(path: &Path) -> Self {
        let snapshot = if path.is_file() {
            // NFS answers from its cache, unless the file is opened.
            let metadata = fs::File::open(path).and_then(|file| file.metadata());
            metadata.map(|metadata| Self::File {
                size: metadata.len(),
                modified: metadata.modified().ok(),
            })
        } else {
            Tree::new(path).with_dotfiles().scan().map(Self::Folder)
        };
        snapshot.unwrap_or(Self::Unreadable)
    }
}
