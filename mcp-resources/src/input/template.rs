//! RFC 6570 URI templates, run backwards: from a URI to its variables.
//!
//! A template becomes a regular expression, whose engine takes linear time on any URI. Values are decoded
//! once, after matching.

use mcp_protocol::JsonObject;
use mcp_runtime::BuildError;
use regex_lite::{Regex, escape};
use serde_json::Value;

use super::uri;

/// A longer `{name:N}` would make its regular expression large.
const MAX_COUNTED_CHARS: usize = 64;

pub(crate) struct Template {
    /// The text before the first variable.
    pub(super) prefix: String,
    /// The fixed text after each variable that has some.
    pub(super) later_texts: Vec<String>,
    pattern: Regex,
    /// One for each capture group of `pattern`.
    groups: Vec<Group>,
}

enum Group {
    /// One variable, found by its place. If it is exploded, `separator` is between its items.
    Placed { variable: Variable, separator: char },
    /// `name=value` pairs, in any subset and order.
    Named { variables: Vec<Variable>, separator: char },
}

struct Variable {
    name: String,
    /// `{name*}`
    exploded: bool,
    /// `{name:3}`
    most_chars: Option<usize>,
    /// Whether it stands elsewhere in the template too.
    is_repeated: bool,
}

impl Template {
    pub(super) fn parse(text: &str) -> Result<Self, BuildError> {
        let mut pieces = text.split('{');
        let prefix = literal(pieces.next().unwrap_or_default())?;
        let (mut pattern, mut later_texts) = (format!("^{}", escape(&prefix)), Vec::new());
        let (mut groups, has_query) = (Vec::new(), text.contains("{?"));
        let mut after_query = false;
        for piece in pieces {
            let (expression, tail) =
                piece.split_once('}').ok_or_else(|| BuildError::new("a `{` is never closed"))?;
            let operator = expression.chars().next().filter(|first| is_operator(*first));
            let names = expression[operator.map_or(0, char::len_utf8)..].split(',');
            let mut variables = names.map(Variable::parse).collect::<Result<Vec<_>, _>>()?;
            for variable in &mut variables {
                variable.is_repeated = times_named(text, &variable.name) > 1;
            }
            match (operator, groups.last_mut()) {
                // `{?a}{&b}` is one query.
                (Some('&'), Some(Group::Named { variables: query, .. })) if after_query => {
                    query.append(&mut variables)
                }
                (Some(first @ ('?' | '&' | ';')), _) => {
                    let (separator, ends_at) = if first == ';' { (';', "/?#") } else { ('&', "#") };
                    pattern += &format!("(?:[{first}]([^{ends_at}]*))?");
                    groups.push(Group::Named { variables, separator });
                }
                _ => placed(operator, variables, has_query, &mut pattern, &mut groups),
            }
            after_query = matches!(operator, Some('?' | '&')) && tail.is_empty();
            let tail = literal(tail)?;
            pattern += &escape(&tail);
            later_texts.extend(Some(tail).filter(|it| !it.is_empty()));
        }
        let pattern = Regex::new(&(pattern + "$")).map_err(BuildError::new)?;
        Ok(Self { prefix, later_texts, pattern, groups })
    }

    /// How much of it is fixed text. Of two templates that fit, the one with more wins.
    pub(super) fn fixed_len(&self) -> usize {
        self.prefix.len() + self.later_texts.iter().map(String::len).sum::<usize>()
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        let variables = self.groups.iter().flat_map(|group| match group {
            Group::Placed { variable, .. } => std::slice::from_ref(variable),
            Group::Named { variables, .. } => variables,
        });
        variables.map(|variable| variable.name.as_str())
    }

    /// The variables in a [normalized](uri::normalize) URI: texts, or lists of them where `is_list` says so.
    pub(super) fn matches(&self, uri: &str, is_list: impl Fn(&str) -> bool) -> Option<JsonObject> {
        let captures = self.pattern.captures(uri)?;
        let mut found = Vec::new();
        let mut keep = |variable, value: Value| found.push((variable, value));
        for (group, capture) in self.groups.iter().zip(captures.iter().skip(1)) {
            let Some(text) = capture.map(|capture| capture.as_str()) else { continue };
            match group {
                Group::Placed { variable, separator } if is_list(&variable.name) => {
                    let separator = if variable.exploded { *separator } else { ',' };
                    keep(variable, variable.list(text.split(separator))?);
                }
                Group::Placed { variable, .. } => keep(variable, variable.text(text)?),
                Group::Named { variables, separator } => {
                    let pairs = text.split(*separator).filter(|pair| !pair.is_empty());
                    let pairs: Vec<_> =
                        pairs.map(|pair| pair.split_once('=').unwrap_or((pair, ""))).collect();
                    if !pairs.iter().all(|(name, _)| variables.iter().any(|it| it.name == *name)) {
                        return None;
                    }
                    for variable in variables {
                        let given = pairs.iter().filter(|(name, _)| *name == variable.name);
                        match given.map(|(_, value)| *value).collect::<Vec<_>>().as_slice() {
                            [] => {}
                            all if is_list(&variable.name) => {
                                let items = all.iter().flat_map(|it| it.split(','));
                                keep(variable, variable.list(items)?);
                            }
                            [only] => keep(variable, variable.text(only)?),
                            _ => return None,
                        }
                    }
                }
            }
        }
        one_value_each(found)
    }
}

/// A variable that stands twice must have one value, of which `{name:3}` shows only the beginning.
fn one_value_each(found: Vec<(&Variable, Value)>) -> Option<JsonObject> {
    let length = |value: &Value| value.as_str().map(str::len);
    let mut values = JsonObject::new();
    for (variable, value) in &found {
        let longest = values.entry(&variable.name).or_insert_with(|| value.clone());
        if length(value) > length(longest) {
            longest.clone_from(value);
        }
    }
    let agrees =
        |(variable, value): &(&Variable, Value)| variable.shown(&values[&variable.name]) == *value;
    found.iter().all(agrees).then_some(values)
}

/// Adds an expression whose variables are found by their place: `{a,b}`, `{+a}`, `{#a}`, `{.a}` or `{/a}`.
fn placed(
    operator: Option<char>,
    variables: Vec<Variable>,
    has_query: bool,
    pattern: &mut String,
    groups: &mut Vec<Group>,
) {
    let (lead, separator, ends_at) = match operator {
        Some('/') => ("/", '/', "/?#"),
        Some('.') => (r"\.", '.', "./?#"),
        Some('#') => ("#", ',', "#"),
        Some(_) if has_query => ("", ',', "?#"),
        Some(_) => ("", ',', "#"),
        None => ("", ',', "/?#"),
    };
    for (index, variable) in variables.into_iter().enumerate() {
        let lead = if index == 0 { lead.to_owned() } else { format!("[{separator}]") };
        let item = format!("[^{ends_at}]+?");
        let value = match variable.most_chars {
            // In `{hash:2}{hash}`, only counting characters tells where the first ends.
            Some(most @ 1..=MAX_COUNTED_CHARS) if variable.is_repeated => {
                format!("(?:%[0-7].|%[C-F].(?:%[89AB].)+|[^%{ends_at}]){{1,{most}}}")
            }
            _ if variable.exploded && separator != ',' => {
                format!("{item}(?:[{separator}]{item})*?")
            }
            _ => item,
        };
        // What has a leading character is left out together with it.
        *pattern +=
            &if lead.is_empty() { format!("({value})") } else { format!("(?:{lead}({value}))?") };
        groups.push(Group::Placed { variable, separator });
    }
}

fn times_named(template: &str, name: &str) -> usize {
    let expressions = template.split('{').filter_map(|piece| Some(piece.split_once('}')?.0));
    let variables =
        expressions.flat_map(|expression| expression.trim_start_matches(is_operator).split(','));
    variables.filter(|variable| variable.split([':', '*']).next() == Some(name)).count()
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

impl Variable {
    fn parse(text: &str) -> Result<Self, BuildError> {
        let invalid = || {
            BuildError::new(format!(
                "`{text}` is not a variable: write `name`, `name*` or `name:3`"
            ))
        };
        let (name, exploded, most_chars) = match (text.strip_suffix('*'), text.split_once(':')) {
            (Some(name), _) => (name, true, None),
            (_, Some((name, most))) => (name, false, Some(most.parse().map_err(|_| invalid())?)),
            _ => (text, false, None),
        };
        if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c)) {
            return Err(invalid());
        }
        Ok(Self { name: name.to_owned(), exploded, most_chars, is_repeated: false })
    }

    fn text(&self, encoded: &str) -> Option<Value> {
        let text = uri::decode(encoded)?;
        self.most_chars.is_none_or(|most| text.chars().count() <= most).then(|| text.into())
    }

    /// What of `value` stands in the URI.
    fn shown(&self, value: &Value) -> Value {
        match (self.most_chars, value.as_str()) {
            (Some(most), Some(text)) => text.chars().take(most).collect::<String>().into(),
            _ => value.clone(),
        }
    }

    fn list<'a>(&self, items: impl Iterator<Item = &'a str>) -> Option<Value> {
        items.map(|item| self.text(item)).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[track_caller]
    fn check(template: &str, uri: &str, expected: Value) {
        let found =
            Template::parse(template).unwrap().matches(&uri::normalize(uri), |name| name == "list");
        assert_eq!(json!(found), expected);
    }

    #[test]
    fn values_are_decoded_once_after_matching() {
        check("x://rooms/{room}", "x://rooms/Sala%20Norte", json!({"room": "Sala Norte"}));
        check("x://rooms/{room}", "x://rooms/Ático", json!({"room": "Ático"}));
        check("x://rooms/{room}", "x://rooms/a%2Fb", json!({"room": "a/b"}));
        check("x://rooms/{room}", "x://rooms/%2541", json!({"room": "%41"}));
        check("x://rooms/{room}", "x://rooms/%%34%31", json!({"room": "%41"}));
        check("x://rooms/{room}", "x://rooms/a/b", Value::Null);
        check("x://rooms/{room}", "x://rooms/", Value::Null);
        check("x://rooms/{room}", "x://rooms/%FF", Value::Null);
    }

    #[test]
    fn query_variables_come_in_any_subset_and_order() {
        for template in ["x://p{?a,b}", "x://p{?a}{&b}"] {
            check(template, "x://p", json!({}));
            check(template, "x://p?b=1", json!({"b": "1"}));
            check(template, "x://p?b=%26&a=", json!({"a": "", "b": "&"}));
            check(template, "x://p?c=1", Value::Null);
            check(template, "x://p?a=1&a=2", Value::Null);
        }
        check("x://p?v=1{&a}", "x://p?v=1&a=2", json!({"a": "2"}));
    }

    #[test]
    fn every_operator_of_the_rfc_matches() {
        check("x://{a,b}", "x://1,2", json!({"a": "1", "b": "2"}));
        check("x://{+path}/meta{?a}", "x://d/e/meta?a=1", json!({"path": "d/e", "a": "1"}));
        check("x://p{#part}", "x://p#a/b", json!({"part": "a/b"}));
        check("x://{name}{.ext}", "x://a.tar.gz", json!({"name": "a.tar", "ext": "gz"}));
        check("x://p{/a,b}", "x://p/1", json!({"a": "1"}));
        check("x://p{;a,b}/q", "x://p;b=2;a/q", json!({"a": "", "b": "2"}));
        check("x://{a:2}", "x://abc", Value::Null);
        check("x://{a}/{a}", "x://1/2", Value::Null);
    }

    #[test]
    fn a_variable_may_stand_both_whole_and_by_its_beginning() {
        check("x://dictionary/{term:1}/{term}", "x://dictionary/c/cat", json!({"term": "cat"}));
        check("x://dictionary/{term:1}/{term}", "x://dictionary/é/été", json!({"term": "été"}));
        check("x://dictionary/{term:1}/{term}", "x://dictionary/d/cat", Value::Null);
        check("x://{id}/{id:2}", "x://abc/ab", json!({"id": "abc"}));
        check("x://{id}/{id:2}", "x://abc/a", Value::Null);
        check("x://{id:2}{id}", "x://ababc", json!({"id": "abc"}));
        check("x://p{/id:1,id:2}{?id}", "x://p/a/ab?id=abc", json!({"id": "abc"}));
    }

    #[test]
    fn lists_are_split_before_they_are_decoded() {
        check("x://p{/list*}", "x://p/a/b%2Fc", json!({"list": ["a", "b/c"]}));
        check("x://{list}", "x://a,b%2Cc", json!({"list": ["a", "b,c"]}));
        check("x://p{?list*}", "x://p?list=a&list=b", json!({"list": ["a", "b"]}));
        check("x://p{/path*}", "x://p/a/b", json!({"path": "a/b"}));
    }

    #[test]
    fn a_malformed_template_is_refused() {
        for template in
            ["x://{a", "x://a}", "x://{}", "x://{a b}", "x://{=a}", "x://{a:x}", "x://{a{b}}"]
        {
            assert!(Template::parse(template).is_err(), "{template}");
        }
    }
}
