//! Reading a text file that an operator hands over, in whatever encoding it was saved.

use std::{
    fs::File,
    io::{ErrorKind, Read},
    path::Path,
};

use anyhow::{Result, anyhow, bail, ensure};

const MAX_BYTES: u64 = 16 << 20;

/// A file's text, with LF for line ends, and the name of its encoding.
pub(crate) fn read_text(path: &Path) -> Result<(String, &'static str)> {
    read_bytes(path).and_then(decode).map_err(|why| anyhow!("{}: {why}", path.display()))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("there is no such file; check its name and folder")
        }
        opened => opened?,
    };
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is over the limit of 16 MiB");
    Ok(bytes)
}

#[cfg(feature = "files")]
fn decode(bytes: Vec<u8>) -> Result<(String, &'static str)> {
    Ok(mcp_runtime::files::decode_naming_encoding(&bytes))
}

#[cfg(not(feature = "files"))]
fn decode(bytes: Vec<u8>) -> Result<(String, &'static str)> {
    let Ok(text) = String::from_utf8(bytes) else {
        bail!("it is not UTF-8, and {}", crate::features::FILES.advice());
    };
    let text = text.trim_start_matches('\u{feff}');
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), "UTF-8"))
}
