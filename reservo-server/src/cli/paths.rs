//! Paths as hosts pass them. A host starts a server with no shell, so `~` and `$HOME` arrive as they were typed.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use mcp_runtime::{Quoted, log};

/// `path` with a leading `~` expanded. Any other shorthand is refused, so that it never becomes a folder's name.
pub(super) fn expand(path: &Path) -> Result<PathBuf> {
    let Some((up_to_it, shorthand)) = first_shorthand(path) else { return Ok(path.to_owned()) };
    let is_at_the_start = up_to_it.components().count() == 1;
    if is_at_the_start && path.exists() && path != up_to_it {
        log::warn(format_args!(
            "{} is in a folder that is really named {shorthand}, so which file is used depends on where Reservo is \
             started. Move it, and give its whole path",
            std::path::absolute(path)?.display()
        ));
        return Ok(path.to_owned());
    }
    if let Ok(rest) = path.strip_prefix("~") {
        let home = std::env::home_dir()
            .context("cannot find your home folder; write the path out in place of ~")?;
        return expand(&home.join(rest));
    }
    // A file or folder may really have such a name.
    if path.exists() || !is_at_the_start && up_to_it.is_dir() {
        return Ok(path.to_owned());
    }
    bail!(
        "the path {} has {}, which only a shell would expand. Write the path out, or begin it with ~/",
        path.display(),
        Quoted(&shorthand)
    )
}

/// The first part of `path` that a shell would have replaced, with the path as far as that part.
fn first_shorthand(path: &Path) -> Option<(PathBuf, String)> {
    let mut so_far = PathBuf::new();
    for (index, component) in path.components().enumerate() {
        so_far.push(component);
        let Component::Normal(name) = component else { continue };
        let name = name.to_string_lossy();
        // `~ana/` is someone's home, and `~draft.db` only a name.
        let unpadded = name.trim_start();
        let is_folder = so_far != path || name.contains('\\');
        let is_home = unpadded == "~" || unpadded.starts_with('~') && is_folder;
        if has_variable(&name) || index == 0 && (is_home || name.starts_with(['"', '\'', '`'])) {
            return Some((so_far, name.into_owned()));
        }
    }
    None
}

/// `$HOME`, `${workspaceFolder}`, `$(pwd)`, `%APPDATA%` or `{{dir}}`.
fn has_variable(name: &str) -> bool {
    let follows_a_dollar = name.match_indices('$').any(|(at, _)| {
        let begins_a_name = |c: char| c.is_ascii_uppercase() || at == 0 && c.is_ascii_lowercase();
        name[at + 1..].starts_with(|c: char| "{(_".contains(c) || begins_a_name(c))
    });
    let is_name = |text: &str| {
        text.len() > 2
            && text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || "_()".contains(c))
    };
    let parts: Vec<&str> = name.split('%').collect();
    let is_between_percent_signs =
        parts.len() > 2 && parts[1..parts.len() - 1].iter().any(|part| is_name(part));
    follows_a_dollar || is_between_percent_signs || name.contains("{{")
}
