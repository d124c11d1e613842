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
const MAX_FILE_BYTES: u64 = 10 << 20;

impl Resources {
    /// Adds every file of `tree` under `prefix`, such as `docs://`, and follows the folder while serving.
    ///
    /// A file does not take the place of a resource that is declared at its URI.
    #[must_use]
    pub fn with_folder(self, prefix: &str, tree: Tree) -> Self {
        let root = tree.root().to_owned();
        let mut normal_prefix = normalize(prefix).into_owned();
        if !prefix.ends_with('/') {
            normal_prefix.push('/');
        }
        let resources = self.without_keeping();
        let folder = Folder { prefix: normal_prefix, tree, resources, served: BTreeMap::new() };
        match folder.load_and_watch() {
            Ok(watcher) => self.catalog.keep(watcher),
            Err(error) => {
                let mistake = BuildError::new(format!("cannot serve {}: {error}", root.display()));
                self.catalog.declare(Err(mistake));
            }
        }
        self
    }
}

/// The contents of the file `path`, to serve at `uri`: text if they are UTF-8, with a type by its extension.
pub fn file_contents(uri: &str, path: &str, bytes: Vec<u8>) -> ResourceContents {
    let contents = match String::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => ResourceContents::text(uri, text),
        Ok(text) => ResourceContents::blob(uri, text),
        Err(not_text) => ResourceContents::blob(uri, not_text.as_bytes()),
    };
    let is_text = contents.as_text().is_some();
    let fallback = if is_text { "text/plain" } else { "application/octet-stream" };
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
    fn load_and_watch(mut self) -> io::Result<Watcher> {
        self.serve(self.tree.scan()?)?;
        let root = self.tree.root().to_owned();
        Watcher::new(&root, move || {
            if let Err(error) = self.reload() {
                tracing::warn!("cannot serve {}: {error}", self.tree.root().display());
            }
        })
    }

    /// A folder that has gone is as good as an empty one.
    fn reload(&mut self) -> io::Result<()> {
        match self.tree.scan() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.serve(Vec::new()),
            files => self.serve(files?),
        }
    }

    fn serve(&mut self, files: Vec<File>) -> io::Result<()> {
        let now = files.into_iter().map(|file| (self.uri_of(&file), file)).collect();
        let before = std::mem::replace(&mut self.served, now);
        for uri in before.keys() {
            if !self.served.contains_key(uri) {
                self.resources.remove_found(uri);
            }
        }
        for (uri, file) in &self.served {
            if !before.contains_key(uri) {
                let resource =
                    FileResource { uri: uri.clone(), tree: self.tree.clone(), file: file.clone() };
                self.resources.insert_found(resource).map_err(io::Error::other)?;
            }
        }
        self.resources.updated_where(|uri, _| before.get(uri) != self.served.get(uri));
        Ok(())
    }

    fn uri_of(&self, file: &File) -> String {
        let segments: Vec<_> = file.path().split('/').map(encode_variable).collect();
        format!("{}{}", self.prefix, segments.join("/"))
    }
}

struct FileResource {
    uri: String,
    tree: Tree,
    file: File,
}

#[async_trait]
impl Resource for FileResource {
    type Args = NoArguments;
    type Output = ResourceContents;

    fn info(&self) -> ResourceInfo {
        let mut info = ResourceInfo::new(&self.uri, self.file.path());
        info.mime_type = mime_type(self.file.path()).map(str::to_owned);
        info
    }

    async fn read(&self, _: NoArguments, cx: Context) -> Result<ResourceContents, Error> {
        let tree = self.tree.clone();
        let file = self.file.clone();
        match cx.offload(move || tree.read(&file, MAX_FILE_BYTES)).await? {
            Ok(bytes) => Ok(file_contents(&self.uri, self.file.path(), bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Error::not_found("That file is gone."))
            }
            Err(error) => Err(Error::failed(format!("That file cannot be read: {error}."))),
        }
    }
}
