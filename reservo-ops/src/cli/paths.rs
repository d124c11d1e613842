//! Paths as hosts pass them.
//!
//! A host starts a server with no shell, so `~` and `$HOME` arrive as they were typed.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use mcp_runtime::{Quoted, log};

/// A part of a path that a shell would have replaced.
struct Shorthand {
    text: String,
    /// The path up to and including that part.
    prefix: PathBuf,
}

/// `path` with a leading `~` expanded. Any other shorthand is refused, so that it never becomes a
/// folder's name.
pub(super) fn expand(path: &Path) -> Result<PathBuf> {
    let Some(shorthand) = first_shorthand(path) else { return Ok(path.to_owned()) };
    let is_at_the_start = shorthand.prefix.components().count() == 1;
    if is_at_the_start && path.exists() && path != shorthand.prefix {
        log::warn(format_args!(
            "{} is in a folder that is really named {}, so which file is used depends on where \
             Reservo is started. Move it, and give its whole path",
            std::path::absolute(path)?.display(),
            shorthand.text
        ));
        return Ok(path.to_owned());
    }
    if let Ok(rest) = path.strip_prefix("~") {
        let home = std::env::home_dir()
            .context("cannot find your home folder; write the path out in place of ~")?;
        return expand(&home.join(rest));
    }
    // A file or folder may really have such a name.
    if path.exists() || (!is_at_the_start && shorthand.prefix.is_dir()) {
        return Ok(path.to_owned());
    }
    bail!(
        "the path {} has {}, which only a shell would expand. \
         Write the path out, or begin it with ~/",
        path.display(),
        Quoted(&shorthand.text)
    )
}

fn first_shorthand(path: &Path) -> Option<Shorthand> {
    let mut prefix = PathBuf::new();
    for (index, component) in path.components().enumerate() {
        prefix.push(component);
        let Component::Normal(name) = component else { continue };
        let name = name.to_string_lossy();
        let is_folder = prefix != path || name.contains('\\');
        let is_quoted = name.starts_with(['"', '\'', '`']);
        let opens_with_shorthand = index == 0 && (is_home(&name, is_folder) || is_quoted);
        if opens_with_shorthand || has_variable(&name) {
            return Some(Shorthand { text: name.into_owned(), prefix });
        }
    }
    None
}

/// `~` and `~ana/` are someone's home, and `~draft.db` is only a name.
fn is_home(name: &str, is_folder: bool) -> bool {
    let name = name.trim_start();
    name == "~" || (name.starts_with('~') && is_folder)
}

fn has_variable(name: &str) -> bool {
    has_dollar_variable(name) || has_percent_variable(name) || name.contains("{{")
}

/// `$HOME`, `${workspaceFolder}` or `$(pwd)` anywhere, or `$home` at the start.
fn has_dollar_variable(name: &str) -> bool {
    name.match_indices('$').any(|(at, _)| match name[at + 1..].chars().next() {
        Some('{' | '(' | '_' | 'A'..='Z') => true,
        Some('a'..='z') => at == 0,
        _ => false,
    })
}

/// `%APPDATA%` or `%ProgramFiles(x86)%`, but not the escapes of a URL, such as `%C3%A9`.
fn has_percent_variable(name: &str) -> bool {
    let parts: Vec<&str> = name.split('%').collect();
    let [_, between_signs @ .., _] = parts.as_slice() else { return false };
    between_signs.iter().any(|part| {
        part.len() > 2
            && part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "_()".contains(c))
    })
}
