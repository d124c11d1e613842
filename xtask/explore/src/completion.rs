//! What Tab offers: commands, the server's pieces, and the server's own suggestions.

use std::{sync::Arc, time::Duration};

use mcp_host::{Error, Seats};
use mcp_protocol::completion::{CompleteParams, Reference};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use tokio::runtime::Handle;

use crate::{
    arguments::{self, Parameter},
    inventory::Inventory,
    show,
};

const COMMANDS: [&str; 8] =
    ["call ", "context", "help", "list", "quit", "reconnect", "say ", "wire"];
const ESCAPED_IN_URIS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'%').add(b'?').add(b'#').add(b'&').add(b'/');

pub(crate) struct Completer {
    pub(crate) runtime: Handle,
    pub(crate) seats: Seats,
    pub(crate) inventory: Arc<Inventory>,
}

impl Completer {
    /// Where the word under the cursor starts, and what it could become.
    pub(crate) fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let start = last_word(line);
        let (before, word) = (line[..start].split_whitespace().collect::<Vec<_>>(), &line[start..]);
        let inventory = &self.inventory;
        let found = match before.as_slice() {
            [] if word.starts_with('@') => {
                self.uris(&word[1..]).into_iter().map(|uri| format!("@{uri}")).collect()
            }
            [] => {
                let prompts = inventory.prompts.iter().map(|prompt| format!("/{} ", prompt.name));
                starting_with(word, COMMANDS.map(str::to_owned).into_iter().chain(prompts))
            }
            ["call"] => {
                starting_with(word, inventory.tools.iter().map(|tool| format!("{} ", tool.name)))
            }
            ["call", tool, ..] => {
                argument(line, word, &inventory.tool_parameters(tool), |it, typed| {
                    starting_with(typed, it.choices.clone())
                })
            }
            [first, ..] => first.strip_prefix('/').map_or_else(Vec::new, |prompt| {
                let parameters = inventory.prompt_parameters(prompt);
                let earlier = line[..start].trim_start().strip_prefix(first).unwrap_or_default();
                let filled = arguments::parse(earlier, &parameters).unwrap_or_default();
                let ask = |it: &Parameter, typed: &str| {
                    let typing = CompleteParams::new(
                        Reference::new(Reference::PROMPT).name(prompt),
                        &it.name,
                        typed,
                    );
                    let typing = filled.iter().fold(typing, |typing, (name, value)| {
                        typing.filled(name, arguments::text(value))
                    });
                    self.ask(self.seats.user.complete(typing))
                };
                argument(line, word, &parameters, ask)
            }),
        };
        (start, found.iter().map(|text| show::clean(text).replace(['\n', '\t'], " ")).collect())
    }

    fn uris(&self, typed: &str) -> Vec<String> {
        let mut found =
            starting_with(typed, self.inventory.resources.iter().map(|it| it.uri.clone()));
        for template in self.inventory.templates.iter().map(|it| it.uri_template.as_str()) {
            match variable_at_end(template, typed) {
                None => found
                    .extend(starting_with(typed, template.split('{').next().map(str::to_owned))),
                Some((name, value)) => {
                    let decoded = percent_decode_str(value).decode_utf8_lossy();
                    let values = self
                        .ask(self.seats.application.complete_variable(template, name, &decoded));
                    let before = &typed[..typed.len() - value.len()];
                    found.extend(
                        values.iter().map(|it| {
                            format!("{before}{}", utf8_percent_encode(it, ESCAPED_IN_URIS))
                        }),
                    );
                }
            }
        }
        found.sort();
        found.dedup();
        found
    }

    /// A server that is slow or cannot complete just has no suggestions.
    fn ask(&self, request: impl Future<Output = Result<Vec<String>, Error>>) -> Vec<String> {
        let in_time = self
            .runtime
            .block_on(async { tokio::time::timeout(Duration::from_secs(2), request).await });
        in_time.ok().and_then(Result::ok).unwrap_or_default()
    }
}

/// The names not given yet, or once there is a `=`, the values.
fn argument(
    line: &str,
    word: &str,
    parameters: &[Parameter],
    values: impl Fn(&Parameter, &str) -> Vec<String>,
) -> Vec<String> {
    let Some((name, typed)) = word.split_once('=') else {
        let names = parameters.iter().map(|it| format!("{}=", it.name));
        return starting_with(word, names.filter(|name| !line.contains(&format!(" {name}"))));
    };
    let found = parameters
        .iter()
        .filter(|it| it.name == name)
        .flat_map(|it| values(it, typed.trim_matches(['"', '\''])));
    found.filter_map(|value| Some(format!("{name}={}", shlex::try_quote(&value).ok()?))).collect()
}

fn starting_with(typed: &str, candidates: impl IntoIterator<Item = String>) -> Vec<String> {
    candidates
        .into_iter()
        .filter(|it| it.to_lowercase().starts_with(&typed.to_lowercase()))
        .collect()
}

/// Where the last word starts. A space in quotes does not end one.
fn last_word(line: &str) -> usize {
    let (mut start, mut quote) = (0, None);
    for (at, c) in line.char_indices() {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (None, ' ') => start = at + 1,
            (Some(open), _) if open == c => quote = None,
            _ => {}
        }
    }
    start
}

/// The variable of `template` that `typed` ends in, and its value so far.
fn variable_at_end<'a>(template: &'a str, typed: &'a str) -> Option<(&'a str, &'a str)> {
    let mut pieces = template.split('{');
    let mut rest = typed.strip_prefix(pieces.next()?)?;
    if let Some((_, query)) = rest.split_once('?') {
        return query.rsplit('&').next()?.split_once('=');
    }
    for piece in pieces {
        let (name, fixed) = piece.split_once('}')?;
        match rest.split_once(fixed).filter(|_| !fixed.is_empty()) {
            Some((_, after)) => rest = after,
            None => return Some((name.trim_start_matches('+').trim_end_matches('*'), rest)),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_is_placed_in_a_template() {
        let template = "x://{a}/of/{b}{?c,d}";
        assert_eq!(variable_at_end(template, "x://1"), Some(("a", "1")));
        assert_eq!(variable_at_end(template, "x://1/of/"), Some(("b", "")));
        assert_eq!(variable_at_end(template, "x://1/of/2?c=3&d=4"), Some(("d", "4")));
        assert_eq!(variable_at_end(template, "x:"), None);
    }

    #[test]
    fn a_quoted_space_does_not_end_a_word() {
        assert_eq!(last_word("/p a='b c' room=\"Sala N"), 11);
    }
}
