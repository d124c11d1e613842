//! Tab completion: commands, the names in the server's lists, and the server's own suggestions.

use std::{sync::Arc, time::Duration};

use mcp_host::{Error, Seats};
use mcp_protocol::completion::{CompleteParams, Reference};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use tokio::runtime::Handle;

use crate::{
    arguments::{self, Parameter},
    inventory::Inventory,
    methods, show,
};

const COMMANDS: [&str; 10] =
    ["call ", "context", "describe ", "help", "list", "quit", "reconnect", "say ", "send ", "wire"];
const ESCAPED_IN_URIS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'%').add(b'?').add(b'#').add(b'&').add(b'/');
const SUGGESTION_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Completer {
    pub(crate) runtime: Handle,
    pub(crate) seats: Seats,
    pub(crate) inventory: Arc<Inventory>,
}

impl Completer {
    /// Where the word under the cursor starts, and what it could become.
    pub(crate) fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let start = last_word(line);
        let (before, word) = line.split_at(start);
        let words_before: Vec<&str> = before.split_whitespace().collect();
        let candidates = match words_before.as_slice() {
            [] => self.first_word(word),
            ["call"] => self.tool_name(word),
            ["call", tool, ..] => self.tool_argument(tool, line, word),
            ["describe"] => self.piece_name(word),
            ["send"] => self.method_name(word),
            ["send", method, ..] => method_parameter(method, line, word),
            [command, ..] => match command.strip_prefix('/') {
                Some(prompt) => {
                    let earlier = before.trim_start().strip_prefix(command).unwrap_or_default();
                    self.prompt_argument(prompt, earlier, line, word)
                }
                None => Vec::new(),
            },
        };
        let on_one_line = |text: &String| show::clean(text).replace(['\n', '\t'], " ");
        (start, candidates.iter().map(on_one_line).collect())
    }

    fn first_word(&self, word: &str) -> Vec<String> {
        if let Some(typed) = word.strip_prefix('@') {
            return self.uris(typed).iter().map(|uri| format!("@{uri}")).collect();
        }
        let commands = COMMANDS.map(str::to_owned);
        let prompts = self.inventory.prompts.iter().map(|prompt| format!("/{} ", prompt.name));
        starting_with(word, commands.into_iter().chain(prompts))
    }

    fn tool_name(&self, word: &str) -> Vec<String> {
        starting_with(word, self.inventory.tools.iter().map(|tool| format!("{} ", tool.name)))
    }

    fn piece_name(&self, word: &str) -> Vec<String> {
        starting_with(word, self.inventory.pieces().map(|piece| piece.name().to_owned()))
    }

    fn method_name(&self, word: &str) -> Vec<String> {
        starting_with(word, self.inventory.methods.iter().map(|method| format!("{method} ")))
    }

    /// MCP has no completion for tools, so the values come from the tool's schema.
    fn tool_argument(&self, tool: &str, line: &str, word: &str) -> Vec<String> {
        let parameters = self.inventory.tool_parameters(tool);
        argument(line, word, &parameters, |parameter, typed| {
            starting_with(typed, parameter.choices.clone())
        })
    }

    /// The values come from the server, which is told the `earlier` arguments.
    fn prompt_argument(&self, prompt: &str, earlier: &str, line: &str, word: &str) -> Vec<String> {
        let parameters = self.inventory.prompt_parameters(prompt);
        let filled = arguments::parse(earlier, &parameters).unwrap_or_default();
        argument(line, word, &parameters, |parameter, typed| {
            let reference = Reference::new(Reference::PROMPT).name(prompt);
            let mut params = CompleteParams::new(reference, &parameter.name, typed);
            for (name, value) in &filled {
                params = params.filled(name, arguments::text(value));
            }
            self.suggestions(self.seats.user.complete(params))
        })
    }

    fn uris(&self, typed: &str) -> Vec<String> {
        let listed = self.inventory.resources.iter().map(|resource| resource.uri.clone());
        let mut uris = starting_with(typed, listed);
        for template in &self.inventory.templates {
            uris.extend(self.uris_from_template(&template.uri_template, typed));
        }
        uris.sort();
        uris.dedup();
        uris
    }

    fn uris_from_template(&self, template: &str, typed: &str) -> Vec<String> {
        let Some((variable, value)) = variable_at_end(template, typed) else {
            let fixed_start = template.split('{').next().unwrap_or(template);
            return starting_with(typed, [fixed_start.to_owned()]);
        };
        let decoded = percent_decode_str(value).decode_utf8_lossy();
        let request = self.seats.application.complete_variable(template, variable, &decoded);
        let before = &typed[..typed.len() - value.len()];
        let mut uris = Vec::new();
        for suggestion in self.suggestions(request) {
            let encoded = utf8_percent_encode(&suggestion, ESCAPED_IN_URIS);
            uris.push(format!("{before}{encoded}"));
        }
        uris
    }

    fn suggestions(
        &self,
        request: impl Future<Output = Result<Vec<String>, Error>>,
    ) -> Vec<String> {
        let with_timeout = async { tokio::time::timeout(SUGGESTION_TIMEOUT, request).await };
        match self.runtime.block_on(with_timeout) {
            Ok(Ok(values)) => values,
            // A server that is slow or cannot complete just has no suggestions.
            Ok(Err(_)) | Err(_) => Vec::new(),
        }
    }
}

fn method_parameter(method: &str, line: &str, word: &str) -> Vec<String> {
    argument(line, word, &methods::parameters(method), |_, _| Vec::new())
}

/// The names that `line` does not have yet, or once `word` has a `=`, the values.
fn argument(
    line: &str,
    word: &str,
    parameters: &[Parameter],
    values_for: impl Fn(&Parameter, &str) -> Vec<String>,
) -> Vec<String> {
    let Some((name, typed)) = word.split_once('=') else {
        let names = parameters.iter().map(|parameter| format!("{}=", parameter.name));
        let unused = names.filter(|name| !line.contains(&format!(" {name}")));
        return starting_with(word, unused);
    };
    let Some(parameter) = parameters.iter().find(|parameter| parameter.name == name) else {
        return Vec::new();
    };
    let mut candidates = Vec::new();
    for value in values_for(parameter, typed.trim_matches(['"', '\''])) {
        if let Ok(quoted) = shlex::try_quote(&value) {
            candidates.push(format!("{name}={quoted}"));
        }
    }
    candidates
}

/// Case is ignored.
fn starting_with(typed: &str, candidates: impl IntoIterator<Item = String>) -> Vec<String> {
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.to_lowercase().starts_with(&typed))
        .collect()
}

/// Where the last word starts. A space in quotes does not end one.
fn last_word(line: &str) -> usize {
    let mut start = 0;
    let mut open_quote = None;
    for (index, c) in line.char_indices() {
        match (open_quote, c) {
            (None, '"' | '\'') => open_quote = Some(c),
            (None, ' ') => start = index + 1,
            (Some(quote), _) if quote == c => open_quote = None,
            _ => {}
        }
    }
    start
}

/// The variable of `template` that `typed` ends in, and its value so far.
fn variable_at_end<'a>(template: &'a str, typed: &'a str) -> Option<(&'a str, &'a str)> {
    // Each piece after the first is a variable, a `}`, and the literal text that follows.
    let mut pieces = template.split('{');
    let mut rest = typed.strip_prefix(pieces.next()?)?;
    if let Some((_, query)) = rest.split_once('?') {
        let last_pair = query.rsplit('&').next()?;
        return last_pair.split_once('=');
    }
    for piece in pieces {
        let (variable, literal) = piece.split_once('}')?;
        match rest.split_once(literal) {
            Some((_, after)) if !literal.is_empty() => rest = after,
            _ => {
                let name = variable.trim_start_matches('+').trim_end_matches('*');
                return Some((name, rest));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use mcp_host::{Host, Implementation};
    use mcp_runtime::{Identity, Server};
    use mcp_tasks::Tasks;

    use super::*;
    use crate::connected::Connected;

    #[test]
    fn send_completes_the_server_s_methods_and_their_parameters() {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let _entered = runtime.enter();
        let info = Implementation::new("test", "1");
        let server = Server::builder(info.clone()).with(Tasks::new()).build().unwrap();
        let connecting = Host::builder(info).connect(server.connect(Identity::default()));
        let host = runtime.block_on(connecting).unwrap();
        let completer = Completer {
            runtime: runtime.handle().clone(),
            seats: host.seats(),
            inventory: Arc::new(
                runtime.block_on(Inventory::fetch(&Connected::One(host.into()))).unwrap(),
            ),
        };

        let candidates = |line| completer.complete(line).1;
        assert_eq!(candidates("se"), ["send "]);
        assert_eq!(candidates("send t"), ["tasks/get ", "tasks/update ", "tasks/cancel "]);
        assert_eq!(candidates("send tasks/get "), ["taskId="]);
        assert!(candidates("send tasks/get taskId=1 ").is_empty());
    }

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
