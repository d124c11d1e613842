//! The database that an argument such as `--db` names: a SQLite file or a PostgreSQL URL.
//!
//! A URL, even a mistyped one, may hold a password. So no message here repeats the argument.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use reservo_core::Store;

use super::paths;
use crate::features;

pub(super) fn store_at(place: &Path) -> Result<Store> {
    let text = place.to_string_lossy();
    if is_url(&text) {
        features::POSTGRES.require()?;
        return Ok(Store::postgres(&text)?);
    }
    ensure!(
        !is_connection_string(&text),
        "give a PostgreSQL database as postgres://USER:PASSWORD@HOST:PORT/NAME, \
         or a file of that name as ./NAME"
    );
    Ok(Store::sqlite(place))
}

/// Expands `place` only if it is a path, since the errors of [`paths::expand`] repeat it.
pub(super) fn expand_unless_url(place: &Path) -> Result<PathBuf> {
    let text = place.to_string_lossy();
    // The colon in these would be taken for that before a password.
    let is_variable = text.starts_with("${env:") || text.starts_with("$env:");
    let is_path = !is_url(&text) && (is_variable || !is_connection_string(&text));
    if is_path { paths::expand(place) } else { Ok(place.to_owned()) }
}

pub(super) fn is_url(text: &str) -> bool {
    text.contains("://")
}

/// `host=… dbname=…`, or a URL without its scheme: `user:password@host/name`, `host:5432/name`.
fn is_connection_string(text: &str) -> bool {
    let has_keyword = ["password=", "dbname=", "host="].iter().any(|key| text.contains(key));
    let first_separator = text.find([':', '/', '\\']);
    // Before the colon of a Windows drive there is only one letter.
    let lacks_scheme = first_separator.is_some_and(|at| at > 1 && text[at..].starts_with(':'));
    has_keyword || lacks_scheme
}
