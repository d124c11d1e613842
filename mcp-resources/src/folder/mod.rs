//! A folder as resources, followed as it changes.
//!
//! Each file that a scan finds gets an entry with a fixed URI. No URI is ever turned into a path, so none can
//! reach outside the folder, however it is spelt.

use std::{collections::BTreeMap, io};

use async_trait::async_trait;
use mcp_protocol::resources::{ResourceContents, ResourceInfo};
use mcp_runtime::{
    BuildError, Context, Error,
    files::{File, Tree, Watcher},
    schema::NoArguments,
};

use crate::{Resource, Resources, encode_variable, input::uri::normalize};

/// In base64, this still fits the 16 MiB that many peers take.
const MOST_BYTES: u64 = 10 << 20;

impl Resources {
    /// Adds every file of `tree` under `prefix`, such as `docs://`, and follows the folder while serving.
    ///
    /// A file does not take the place of a resource that is declared at its URI.
    #[must_use]
    pub fn with_folder(self, prefix: &str, tree: Tree) -> Self {
        let root = tree.root().to_owned();
        let prefix = normalize(prefix).into_owned() + if prefix.ends_with('/') { "" } else { "/" };
        let resources = self.without_keeping();
        let mut folder = Folder { prefix, tree, resources, served: BTreeMap::new() };
        let watcher = folder.load().and_then(|()| {
            Watcher::new(&root, move || match folder.load() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    drop(folder.serve(Vec::new()))
                }
                Err(error) => {
                    tracing::warn!("cannot serve {}: {error}", folder.tree.root().display())
                }
                Ok(()) => {}
            })
        });
        match watcher {
            Ok(watcher) => self.catalog.keep(watcher),
            Err(error) => self
                .catalog
                .declare(Err(BuildError::new(format!("cannot serve {}: {error}", root.display())))),
        }
        self
    }
}

/// The contents of the file `path`, to serve at `uri`: text if they are UTF-8, with a type by its extension.
pub fn file_contents(uri: &str, path: &str, bytes: Vec<u8>) -> ResourceContents {
    let (contents, fallback) = match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => (ResourceContents::text(uri, text), "text/plain"),
        Ok(text) => (ResourceContents::blob(uri, text), "application/octet-stream"),
        Err(error) => (ResourceContents::blob(uri, error.as_bytes()), "application/octet-stream"),
    };
    contents.mime_type(mime_type(path).unwrap_or(fallback))
}

fn mime_type(path: &str) -> Option<&'static str> {
    mime_guess::from_path(path).first_raw()
}

struct Folder {
    prefix: String,
    tree: Tree,
    resources: Resources,
    /// By URI.
    served: BTreeMap<String, File>,
}

impl Folder {
    fn load(&mut self) -> io::Result<()> {
        self.serve(self.tree.scan()?).map_err(io::Error::other)
    }

    fn serve(&mut self, files: Vec<File>) -> Result<(), BuildError> {
        let uri = |file: &File| {
            self.prefix.clone()
                + &file.path().split('/').map(encode_variable).collect::<Vec<_>>().join("/")
        };
        let now: BTreeMap<String, File> =
            files.into_iter().map(|file| (uri(&file), file)).collect();
        let before = std::mem::replace(&mut self.served, now);
        for uri in before.keys().filter(|uri| !self.served.contains_key(*uri)) {
            self.resources.remove_found(uri);
        }
        for (uri, file) in self.served.iter().filter(|(uri, _)| !before.contains_key(*uri)) {
            self.resources.insert_found(Served {
                uri: uri.clone(),
                tree: self.tree.clone(),
                file: file.clone(),
            })?;
        }
        self.resources.updated_where(|uri, _| before.get(uri) != self.served.get(uri));
        Ok(())
    }
}

struct Served {
    uri: String,
    tree: Tree,
    file: File,
}

#[async_trait]
impl Resource for Served {
    type Args = NoArguments;
    type Output = ResourceContents;

    fn info(&self) -> ResourceInfo {
        let mut info = ResourceInfo::new(&self.uri, self.file.path());
        info.mime_type = mime_type(self.file.path()).map(str::to_owned);
        info
    }

    async fn read(&self, _: NoArguments, cx: Context) -> Result<ResourceContents, Error> {
        let (tree, file) = (self.tree.clone(), self.file.clone());
        match cx.offload(move || tree.read(&file, MOST_BYTES)).await? {
            Ok(bytes) => Ok(file_contents(&self.uri, self.file.path(), bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Error::not_found("That file is gone."))
            }
            Err(error) => Err(Error::failed(format!("That file cannot be read: {error}."))),
        }
    }
}
