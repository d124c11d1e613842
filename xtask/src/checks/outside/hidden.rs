//! Deprecating whatever is `#[doc(hidden)]`, so that the compiler finds each use of it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

/// What the compiler says of such a use.
pub(super) const NOTE: &str = "it is hidden from the docs, so no extension may use it";

/// A use of each kind of thing that is hidden: an item of a module, a re-export, and a method.
pub(super) const USES: [&str; 3] = [
    "fn a(_: mcp_protocol::jsonrpc::write::Envelope) {}",
    "fn b(_: mcp_protocol::jsonrpc::Frame) {}",
    "fn c(fields: mcp_protocol::jsonrpc::Fields) { let _ = fields.decode_struct::<()>(); }",
];

const HIDDEN: &str = "#[doc(hidden)]";
const KINDS_OF_ITEM: [&str; 6] = ["struct", "enum", "fn", "trait", "type", "const"];

pub(super) fn deprecate_in(file: &Path) -> Result<()> {
    let source = fs::read_to_string(file)?;
    let is_spelled_plainly = source.matches("doc(hidden").count() == source.matches(HIDDEN).count();
    ensure!(is_spelled_plainly, "this check knows only the spelling `{HIDDEN}`");
    fs::write(file, source.replace(HIDDEN, &attribute()))?;

    // The attribute has no effect on a re-export, so it goes on what that exports as well.
    for after in source.split(HIDDEN).skip(1) {
        let Some(export) = after.trim_start().strip_prefix("pub use ") else { continue };
        let (path, _) = export.split_once(';').context("a re-export does not end")?;
        let (module, names) = path.rsplit_once("::").context("a re-export has no module")?;
        let names = names.split(['{', ',', '}']).map(str::trim);
        for name in names.filter(|name| !name.is_empty()) {
            let deprecated = deprecate_item(&file_of(module, file), name);
            deprecated.with_context(|| format!("cannot find `{module}::{name}`"))?;
        }
    }
    Ok(())
}

fn attribute() -> String {
    format!("#[deprecated = {NOTE:?}]")
}

/// The file of the module that the code in `parent` calls `module`.
fn file_of(module: &str, parent: &Path) -> PathBuf {
    let is_root = parent.ends_with("lib.rs") || parent.ends_with("mod.rs");
    let folder = if is_root { parent.with_file_name("") } else { parent.with_extension("") };
    folder.join(module.replace("::", "/")).with_extension("rs")
}

fn deprecate_item(file: &Path, name: &str) -> Result<()> {
    let mut source = fs::read_to_string(file)?;
    let mut starts = KINDS_OF_ITEM.iter().filter_map(|kind| definition(&source, kind, name));
    let start = starts.next().context("its module does not define it")?;
    source.insert_str(start, &format!("\n{}", attribute()));
    Ok(fs::write(file, source)?)
}

/// Where the line break before `pub KIND NAME` is.
fn definition(source: &str, kind: &str, name: &str) -> Option<usize> {
    let heading = format!("\npub {kind} {name}");
    let is_whole_name = |start: &usize| {
        let rest = &source[start + heading.len()..];
        !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_')
    };
    source.match_indices(&heading).map(|(start, _)| start).find(is_whole_name)
}
