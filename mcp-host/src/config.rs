//! The `mcpServers` JSON that other hosts keep: finding its entries.

mod entry;
mod variables;

use std::{collections::HashSet, fs::File, io::Read, path::Path};

use jsonc_parser::{CollectOptions, ParseOptions, ast};
use serde_json::Value;

use crate::{error::Error, servers::Servers};

/// Claude Code keeps much else in the same file.
const MAX_FILE_BYTES: u64 = 16 << 20;
const MAX_SERVERS: usize = 256;

/// Where the servers stand: in most hosts, in VS Code's `mcp.json`, and in its `settings.json`.
const PLACES: [&[&str]; 3] = [&["mcpServers"], &["servers"], &["mcp", "servers"]];

impl Servers {
    /// [Adds](Self::add) each server in the file at `path`, which has the `mcpServers` of Claude
    /// Desktop, Claude Code, Cursor and others, or the `servers` of VS Code.
    ///
    /// The file says which programs to run, so it must be one that the user trusts. A faulty entry
    /// fails alone, and its [status](Self::status) says why.
    pub fn add_from_file(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let entries = read(path).and_then(|text| entries_in(&text));
        let entries = entries.map_err(|why| Error::Config(format!("{}: {why}", path.display())))?;
        for (name, settings) in entries {
            if !entry::is_disabled(&settings) {
                self.add(&name, |builder| entry::connect(builder, settings));
            }
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let file = File::open(path).map_err(|error| error.to_string())?;
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("it is larger than the limit of {MAX_FILE_BYTES} bytes"));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, _, true) => Err("it must be saved as UTF-8".to_owned()),
    }
}

/// Comments and trailing commas are allowed, as in VS Code.
fn entries_in(text: &str) -> Result<Vec<(String, Value)>, String> {
    // With these, `C:\new\users` would be read as some other path.
    let options = ParseOptions { allow_extended_string_escapes: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    let top = parsed.map_err(|error| error.to_string())?.value;

    let lists: Vec<_> = PLACES.iter().flat_map(|place| objects_at(top.as_ref(), place)).collect();
    if lists.is_empty() {
        return Err(
            r#"it has no servers. Write {"mcpServers": {"NAME": {"command": …}}}"#.to_owned()
        );
    }
    let mut entries = Vec::new();
    let mut names = HashSet::new();
    for server in lists.iter().flat_map(|list| &list.properties) {
        let name = server.name.as_str();
        if !names.insert(name) {
            return Err(format!("the server `{name}` is there twice; rename one"));
        }
        entries.push((name.to_owned(), server.value.clone().into()));
    }
    if entries.len() > MAX_SERVERS {
        return Err(format!("it has more than the limit of {MAX_SERVERS} servers"));
    }
    Ok(entries)
}

/// The objects at `place`. Pasting has often left two of them, and both count.
fn objects_at<'a>(value: Option<&'a ast::Value<'a>>, place: &[&str]) -> Vec<&'a ast::Object<'a>> {
    let Some(object) = value.and_then(ast::Value::as_object) else { return Vec::new() };
    let Some((key, rest)) = place.split_first() else { return vec![object] };
    let members = object.properties.iter();
    let named = members.filter(|member| member.name.as_str().eq_ignore_ascii_case(key));
    named.flat_map(|member| objects_at(Some(&member.value), rest)).collect()
}
