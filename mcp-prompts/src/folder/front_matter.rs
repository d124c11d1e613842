//! The front matter of a prompt file, which may have been written for Claude Code or VS Code.

use std::path::Path;

use mcp_protocol::prompts::PromptArgument;
use mcp_runtime::files::{FileError, front_matter};
use serde::Deserialize;

const OUR_KEYS: [&str; 4] = ["name", "title", "description", "arguments"];
/// Those of Claude Code's commands and of VS Code's prompt files.
const HOST_KEYS: [&str; 16] = [
    "agent",
    "allowed-tools",
    "argument-hint",
    "context",
    "disable-model-invocation",
    "disallowed-tools",
    "effort",
    "hooks",
    "mode",
    "model",
    "paths",
    "shell",
    "tools",
    "user-invocable",
    "version",
    "when_to_use",
];

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FrontMatter {
    pub(super) name: Option<String>,
    pub(super) title: Option<String>,
    pub(super) description: Option<String>,
    pub(super) arguments: Option<Vec<Argument>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Argument {
    pub(super) name: String,
    pub(super) description: Option<String>,
    #[serde(default)]
    pub(super) required: bool,
    #[serde(default)]
    pub(super) suggestions: Vec<String>,
}

/// What the keys of another host say.
#[derive(Default)]
pub(super) struct HostKeys {
    /// Whether there are any.
    pub(super) has_keys: bool,
    /// What the user should type.
    pub(super) argument_hint: Option<String>,
    /// Claude Code's own `arguments`, which are only names.
    pub(super) argument_names: Vec<String>,
}

/// A prompt file, taken apart.
pub(super) struct Parts<'a> {
    pub(super) matter: FrontMatter,
    pub(super) host: HostKeys,
    pub(super) body: &'a str,
    /// How many lines stand before the body.
    pub(super) lines_before: usize,
}

impl Argument {
    pub(super) fn info(&self) -> PromptArgument {
        let mut info = PromptArgument::new(&self.name).required(self.required);
        info.description.clone_from(&self.description);
        info
    }
}

/// `looks_foreign` says that the file's name or text show it to be another host's.
pub(super) fn split<'a>(
    path: &Path,
    text: &'a str,
    looks_foreign: bool,
) -> Result<Parts<'a>, FileError> {
    let (head, body) = text.split_at(head_length(text));
    let has_keys = head.lines().filter_map(key_and_value).any(|(key, _)| HOST_KEYS.contains(&key));
    let mut host = HostKeys { has_keys, ..HostKeys::default() };
    let ours = blank_host_keys(head, body, has_keys || looks_foreign, &mut host);
    let (matter, _) = front_matter::<FrontMatter>(path, &ours)?;
    Ok(Parts { matter: matter.unwrap_or_default(), host, body, lines_before: head.lines().count() })
}

/// Where the front matter ends: at 0 if there is none, and with the text if it is never closed.
fn head_length(text: &str) -> usize {
    let mut length = 0;
    let mut is_open = false;
    for line in text.split_inclusive('\n') {
        length += line.len();
        let is_delimiter = line.trim_end() == "---";
        if is_delimiter && is_open {
            break;
        }
        is_open |= is_delimiter;
        if !is_open && !line.trim_end().is_empty() {
            return 0;
        }
    }
    if is_open { length } else { 0 }
}

/// `head` with blank lines in place of the keys that are not ours, so that mistakes keep their line.
///
/// This is done on the text, since those hosts take values that are no YAML, such as `argument-hint: [a] [b]`.
fn blank_host_keys(head: &str, body: &str, is_foreign: bool, host: &mut HostKeys) -> String {
    let mut ours = String::new();
    let mut is_kept = true;
    for line in head.lines() {
        if line.trim_end() == "---" {
            is_kept = true;
        } else if let Some((key, value)) = key_and_value(line) {
            is_kept = !HOST_KEYS.contains(&key) && (!is_foreign || resembles_ours(key));
            match key {
                "argument-hint" => {
                    host.argument_hint = Some(value.trim_matches(['"', '\'']).to_owned())
                }
                "arguments" => {
                    host.argument_names = names_used_in(body, value);
                    host.has_keys |= !host.argument_names.is_empty();
                    is_kept = host.argument_names.is_empty();
                }
                "description" if is_foreign && is_bare_text_with_a_colon(value) => {
                    ours += &format!("description: {}\n", serde_json::json!(value));
                    continue;
                }
                _ => {}
            }
        }
        if is_kept {
            ours += line;
        }
        ours.push('\n');
    }
    ours
}

/// Of a line that begins a top-level key.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_key = key.starts_with(char::is_alphabetic)
        && key.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_key.then(|| (key, value.trim()))
}

/// A key of ours, or one that is misspelt, which is to be reported and not passed over.
fn resembles_ours(key: &str) -> bool {
    let key = key.to_lowercase();
    // One slip is allowed for every five letters.
    OUR_KEYS.iter().any(|ours| strsim::osa_distance(ours, &key) <= ours.len().div_ceil(5))
}

/// The names in `arguments: [issue, branch]`, if the body has one of them as `$issue`.
fn names_used_in(body: &str, value: &str) -> Vec<String> {
    let names = value.split(['[', ']', ',', ' ', '"', '\'']).filter(|name| !name.is_empty());
    let names: Vec<String> = names.map(str::to_owned).collect();
    let is_used =
        !value.contains(':') && names.iter().any(|name| body.contains(&format!("${name}")));
    if is_used { names } else { Vec::new() }
}

fn is_bare_text_with_a_colon(value: &str) -> bool {
    value.contains(": ") && !value.contains(" #") && !value.starts_with(['"', '\''])
}
