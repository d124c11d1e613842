//! Turning a URI template into a regular expression, one `{expression}` at a time.

use mcp_runtime::BuildError;
use regex_lite::escape;

use super::variable::Variable;
use crate::input::uri;

/// A longer `{name:N}` would make its regular expression large.
const MAX_COUNTED_CHARS: usize = 64;

pub(super) struct Pattern<'a> {
    template: &'a str,
    pub(super) prefix: String,
    pub(super) later_texts: Vec<String>,
    pub(super) regex: String,
    /// One for each capture group of `regex`.
    pub(super) groups: Vec<Group>,
}

pub(super) enum Group {
    /// One variable, found by its place. If it is exploded, `separator` is between its items.
    Positional { variable: Variable, separator: char },
    /// `name=value` pairs, in any subset and order.
    Named { variables: Vec<Variable>, separator: char },
}

impl<'a> Pattern<'a> {
    pub(super) fn parse(template: &'a str) -> Result<Self, BuildError> {
        let mut pieces = template.split('{');
        let prefix = literal(pieces.next().unwrap_or_default())?;
        let regex = escape(&prefix);
        let mut pattern =
            Self { template, prefix, later_texts: Vec::new(), regex, groups: Vec::new() };

        let mut is_after_query = false;
        for piece in pieces {
            let Some((expression, tail)) = piece.split_once('}') else {
                return Err(BuildError::new("a `{` is never closed"));
            };
            let operator = expression.chars().next().filter(|first| is_operator(*first));
            let names = expression.strip_prefix(is_operator).unwrap_or(expression);
            let variables = names.split(',').map(Variable::parse).collect::<Result<_, _>>()?;
            match operator {
                Some('&') if is_after_query => pattern.extend_query(variables),
                Some(operator @ ('?' | '&' | ';')) => pattern.push_named(operator, variables),
                _ => pattern.push_positional(operator, variables),
            }
            is_after_query = matches!(operator, Some('?' | '&')) && tail.is_empty();
            pattern.push_text(literal(tail)?);
        }
        Ok(pattern)
    }

    fn push_text(&mut self, text: String) {
        if !text.is_empty() {
            self.regex += &escape(&text);
            self.later_texts.push(text);
        }
    }

    /// `{?a,b}`, `{&a}` or `{;a}`.
    fn push_named(&mut self, operator: char, variables: Vec<Variable>) {
        let separator = if operator == ';' { ';' } else { '&' };
        let ends_at = if operator == ';' { "/?#" } else { "#" };
        self.regex += &format!("(?:[{operator}]([^{ends_at}]*))?");
        self.groups.push(Group::Named { variables, separator });
    }

    /// `{?a}{&b}` is one query.
    fn extend_query(&mut self, more: Vec<Variable>) {
        if let Some(Group::Named { variables, .. }) = self.groups.last_mut() {
            variables.extend(more);
        }
    }

    /// `{a,b}`, `{+a}`, `{#a}`, `{.a}` or `{/a}`.
    fn push_positional(&mut self, operator: Option<char>, variables: Vec<Variable>) {
        let (first_lead, separator, ends_at) = match operator {
            Some('/') => ("/", '/', "/?#"),
            Some('.') => (r"\.", '.', "./?#"),
            Some('#') => ("#", ',', "#"),
            Some(_) if self.template.contains("{?") => ("", ',', "?#"),
            Some(_) => ("", ',', "#"),
            None => ("", ',', "/?#"),
        };
        let mut lead = first_lead.to_owned();
        for variable in variables {
            let value = self.value_regex(&variable, separator, ends_at);
            if lead.is_empty() {
                self.regex += &format!("({value})");
            } else {
                // What has a leading character is left out together with it.
                self.regex += &format!("(?:{lead}({value}))?");
            }
            self.groups.push(Group::Positional { variable, separator });
            lead = format!("[{separator}]");
        }
    }

    fn value_regex(&self, variable: &Variable, separator: char, ends_at: &str) -> String {
        // In `{hash:2}{hash}`, only counting characters tells where the first ends.
        if let Some(max @ 1..=MAX_COUNTED_CHARS) = variable.max_chars
            && self.times_named(&variable.name) > 1
        {
            let character = format!("%[0-7].|%[C-F].(?:%[89AB].)+|[^%{ends_at}]");
            return format!("(?:{character}){{1,{max}}}");
        }
        let item = format!("[^{ends_at}]+?");
        if variable.is_exploded && separator != ',' {
            return format!("{item}(?:[{separator}]{item})*?");
        }
        item
    }

    fn times_named(&self, name: &str) -> usize {
        let mut times = 0;
        for piece in self.template.split('{') {
            let Some((expression, _)) = piece.split_once('}') else { continue };
            let variables = expression.trim_start_matches(is_operator).split(',');
            times += variables
                .filter(|variable| variable.split([':', '*']).next() == Some(name))
                .count();
        }
        times
    }
}

fn is_operator(character: char) -> bool {
    "+#./;?&".contains(character)
}

fn literal(text: &str) -> Result<String, BuildError> {
    if text.contains('}') {
        return Err(BuildError::new("a `}` closes nothing"));
    }
    Ok(uri::normalize(text).into_owned())
}
