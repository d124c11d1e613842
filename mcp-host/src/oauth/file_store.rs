//! Tokens in a file, which its owner alone can read.

use std::{
    fs::{self, DirBuilder, File},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    io,
    path::{Path, PathBuf},
};

use async_trait::async_trait;
use mcp_protocol::JsonObject;
use serde_json::json;
use tempfile::NamedTempFile;
use tokio::task::spawn_blocking;

use super::store::{Credentials, StoreLock, TokenStore};

/// A store in one JSON file. Several programs may use it at once.
///
/// On Unix, the file and any folders made for it are for their owner alone. Elsewhere it has the rights of
/// its folder. What is damaged counts as missing, so the user signs in again.
#[derive(Debug, Clone)]
pub struct FileStore {
    path: PathBuf,
}

impl FileStore {
    /// The file is made when there is something to keep.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }
}

#[async_trait]
impl TokenStore for FileStore {
    async fn load(&self, key: &str) -> io::Result<Option<Credentials>> {
        let path = self.path.clone();
        let entry = spawn_blocking(move || read(&path)).await??.remove(key);
        Ok(entry.and_then(|entry| serde_json::from_value(entry).ok()))
    }

    async fn save(&self, key: &str, credentials: &Credentials) -> io::Result<()> {
        let path = std::path::absolute(&self.path)?;
        let entry = (key.to_owned(), json!(credentials));
        spawn_blocking(move || insert(&path, entry)).await?
    }

    async fn lock(&self, key: &str) -> io::Result<StoreLock> {
        let path = std::path::absolute(&self.path)?;
        // Each server has its own, so that a slow one holds up no other.
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        let lock = spawn_blocking(move || lock_beside(&path, &format!("{hash:x}"))).await??;
        Ok(Box::new(lock))
    }
}

fn read(path: &Path) -> io::Result<JsonObject> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(JsonObject::new()),
        read => read?,
    };
    // The parser's error is not logged, since it may quote a token.
    Ok(serde_json::from_slice(&bytes).unwrap_or_else(|_| {
        tracing::warn!(path = %path.display(), "the file of tokens is damaged, and is passed over");
        JsonObject::new()
    }))
}

/// A new file takes the old one's place, so a reader never sees half of one.
fn insert(path: &Path, (key, credentials): (String, serde_json::Value)) -> io::Result<()> {
    let _lock = lock_beside(path, "writing")?;
    let mut entries = read(path)?;
    entries.insert(key, credentials);

    // On Unix, this is made with the mode 600.
    let file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    io::Write::write_all(&mut file.as_file(), &serde_json::to_vec_pretty(&entries)?)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Locks the file `name` in a folder beside `path`, and makes the folders that are missing.
fn lock_beside(path: &Path, name: &str) -> io::Result<File> {
    let folder = path.with_added_extension("locks");
    let mut folders = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
    folders.recursive(true).create(&folder)?;

    let lock = File::create(folder.join(name))?;
    lock.lock()?;
    Ok(lock)
}
