//! A body that was written for Claude Code or VS Code: plain text, with their placeholders for arguments.

use std::{collections::BTreeSet, sync::LazyLock};

use mcp_runtime::Error;
use regex_lite::{Captures, Regex};

use super::front_matter::{Argument, HostKeys};

/// A long argument in many places could otherwise take any amount of memory.
const MAX_TEXT_BYTES: usize = 16 << 20;
const MAX_ARGUMENTS: usize = 100;

/// What VS Code fills in from its editor.
const EDITOR_VARIABLES: [&str; 8] = [
    "file",
    "fileBasename",
    "fileBasenameNoExtension",
    "fileDirname",
    "selectedText",
    "selection",
    "workspaceFolder",
    "workspaceFolderBasename",
];

/// All that could be a placeholder. `$1.50` is taken whole, so that it is none.
static CANDIDATE: LazyLock<Result<Regex, regex_lite::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?x) \$ (?:
            \{ input: (?<input> [^:{}|\n]+ ) (?: [:|] (?<hint> [^{}\n]* ) )? \}
          | \{ (?<variable> \w+ ) \}
          | ARGUMENTS \[ (?<index> \d ) \]
          | (?<word> \d+ [.,] \d+ | \w+ )
        )",
    )
});

enum Piece {
    Text(String),
    /// `otherwise` stands there if the argument is left out.
    Argument {
        name: String,
        otherwise: String,
    },
}

pub(super) struct PlainText {
    pieces: Vec<Piece>,
}

/// Whether `text` has a placeholder that could be nothing else. `$1` could be a price.
pub(super) fn has_placeholder(text: &str) -> bool {
    text.contains("$ARGUMENTS") || text.contains("${input:")
}

impl PlainText {
    /// `body` in pieces, and the arguments that its placeholders become.
    pub(super) fn parse(
        body: &str,
        host: &HostKeys,
        is_for_vs_code: bool,
    ) -> Result<(Self, Vec<Argument>), String> {
        let candidate = CANDIDATE.as_ref().map_err(ToString::to_string)?;
        let positions = if is_for_vs_code { BTreeSet::new() } else { positions(candidate, body) };
        let mut pieces = Vec::new();
        let mut arguments: Vec<Argument> = Vec::new();
        let mut copied = 0;
        for found in candidate.captures_iter(body) {
            let Some(whole) = found.get(0) else { continue };
            let editor_variable = editor_variable(&found).filter(|_| is_for_vs_code);
            // An editor's variable that is left out stays as it was written.
            let otherwise = if editor_variable.is_some() { whole.as_str() } else { "" };
            let argument = editor_variable.or_else(|| typed_argument(&found, host, &positions));
            let Some(argument) = argument else { continue };

            pieces.push(Piece::Text(body[copied..whole.start()].to_owned()));
            pieces.push(Piece::Argument {
                name: argument.name.clone(),
                otherwise: otherwise.to_owned(),
            });
            copied = whole.end();
            if arguments.iter().all(|known| known.name != argument.name) {
                arguments.push(argument);
            }
            if arguments.len() > MAX_ARGUMENTS {
                return Err(format!("it has more placeholders than the limit of {MAX_ARGUMENTS}"));
            }
        }
        pieces.push(Piece::Text(body[copied..].to_owned()));
        // Some hosts hand what the user types to the arguments in the order of their list.
        arguments.sort_by_key(|argument| position_of(&argument.name, host));
        Ok((Self { pieces }, arguments))
    }

    pub(super) fn fill<'a>(
        &'a self,
        value_of: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<String, Error> {
        let mut text = String::new();
        for piece in &self.pieces {
            text += match piece {
                Piece::Text(fixed) => fixed,
                Piece::Argument { name, otherwise } => value_of(name).unwrap_or(otherwise),
            };
            if text.len() > MAX_TEXT_BYTES {
                return Err(Error::invalid_argument(format!(
                    "With these arguments the prompt is longer than \
                     the limit of {MAX_TEXT_BYTES} bytes."
                )));
            }
        }
        Ok(text.trim().to_owned())
    }
}

/// The argument that `found` stands for, if it is something that VS Code fills in.
fn editor_variable(found: &Captures<'_>) -> Option<Argument> {
    let name = found.name("variable")?.as_str();
    let argument = Argument { name: name.to_owned(), ..Argument::default() };
    EDITOR_VARIABLES.contains(&name).then_some(argument)
}

/// The argument that `found` stands for, if it is something that the user types.
fn typed_argument(
    found: &Captures<'_>,
    host: &HostKeys,
    positions: &BTreeSet<String>,
) -> Option<Argument> {
    let group = |name| found.name(name).map(|text| text.as_str().trim());
    let argument = |name: &str, description: Option<&str>| {
        let description = description.map(str::to_owned);
        Some(Argument { name: name.to_owned(), description, ..Argument::default() })
    };
    let hint = host.argument_hint.as_deref();

    if let Some(name) = group("input") {
        return argument(name, group("hint"));
    }
    if let Some(index) = group("index") {
        return argument(&format!("arg{index}"), hint);
    }
    match group("word")? {
        "ARGUMENTS" => argument("arguments", hint),
        digit if positions.contains(digit) => argument(&format!("arg{digit}"), hint),
        name if host.argument_names.iter().any(|known| known == name) => argument(name, None),
        _ => None,
    }
}

/// The digits that are placeholders: `$0` or `$1`, and those that follow with no gap. `$5` alone is a price.
fn positions(candidate: &Regex, body: &str) -> BTreeSet<String> {
    let words =
        candidate.captures_iter(body).filter_map(|found| Some(found.name("word")?.as_str()));
    let words: BTreeSet<&str> = words.collect();
    let first = if words.contains("0") { 0 } else { 1 };
    let digits = (first..=9).map(|digit: u8| digit.to_string());
    digits.take_while(|digit| words.contains(digit.as_str())).collect()
}

fn position_of(name: &str, host: &HostKeys) -> usize {
    let numbered = name.strip_prefix("arg").and_then(|digit| digit.parse().ok());
    let declared = host.argument_names.iter().position(|known| known == name);
    numbered.or(declared).unwrap_or(usize::MAX)
}
