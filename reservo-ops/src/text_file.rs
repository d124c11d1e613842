//! Reading a text file that an operator hands over, in whatever encoding it was saved.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use mcp_runtime::files::{FileError, decode_naming_encoding};

const MAX_BYTES: u64 = 16 << 20;

/// A file's text, and the name of its encoding.
pub(crate) fn read_text(path: &Path) -> Result<(String, &'static str), FileError> {
    match read_bytes(path, MAX_BYTES + 1) {
        Ok(bytes) if bytes.len() as u64 > MAX_BYTES => {
            Err(FileError::new(path, None, "it is over the limit of 16 MiB"))
        }
        Ok(bytes) => Ok(decode_naming_encoding(&bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(FileError::new(path, None, "there is no such file; check its name and folder"))
        }
        Err(error) => Err(FileError::new(path, None, error)),
    }
}

fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
