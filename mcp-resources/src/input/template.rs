//! RFC 6570 URI templates, run backwards: from a URI to its variables.
//!
//! A template becomes a regular expression, whose engine takes linear time on any URI. Values are decoded
//! once, after matching.

mod pattern;
mod variable;

use mcp_protocol::JsonObject;
use mcp_runtime::BuildError;
use regex_lite::Regex;
use serde_json::Value;

use self::{
    pattern::{Group, Pattern},
    variable::Variable,
};

pub(crate) struct Template {
    /// The text before the first variable.
    pub(crate) prefix: String,
    /// The fixed text after each variable that has some.
    pub(crate) later_texts: Vec<String>,
    regex: Regex,
    /// One for each capture group of `regex`.
    groups: Vec<Group>,
}

/// Whether the variable of that name is a list.
type IsList<'a> = &'a dyn Fn(&str) -> bool;

impl Template {
    pub(super) fn parse(text: &str) -> Result<Self, BuildError> {
        let Pattern { prefix, later_texts, regex, groups, .. } = Pattern::parse(text)?;
        let regex = Regex::new(&format!("^{regex}$")).map_err(BuildError::new)?;
        Ok(Self { prefix, later_texts, regex, groups })
    }

    /// How much of it is fixed text. Of two templates that fit, the one with more wins.
    pub(crate) fn fixed_len(&self) -> usize {
        self.prefix.len() + self.later_texts.iter().map(String::len).sum::<usize>()
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        let variables = self.groups.iter().flat_map(|group| match group {
            Group::Positional { variable, .. } => std::slice::from_ref(variable),
            Group::Named { variables, .. } => variables,
        });
        variables.map(|variable| variable.name.as_str())
    }

    /// The variables in a [normalized](super::uri::normalize) URI: texts, or lists of them.
    pub(super) fn matches(&self, uri: &str, is_list: IsList<'_>) -> Option<JsonObject> {
        let captures = self.regex.captures(uri)?;
        let mut found = Vec::new();
        for (group, capture) in self.groups.iter().zip(captures.iter().skip(1)) {
            let Some(text) = capture.map(|capture| capture.as_str()) else { continue };
            match group {
                Group::Positional { variable, separator } if is_list(&variable.name) => {
                    let separator = if variable.is_exploded { *separator } else { ',' };
                    found.push((variable, variable.decode_list(text.split(separator))?));
                }
                Group::Positional { variable, .. } => {
                    found.push((variable, variable.decode(text)?))
                }
                Group::Named { variables, separator } => {
                    found.extend(named_values(text, *separator, variables, is_list)?);
                }
            }
        }
        one_value_each(found)
    }
}

/// The values in `name=value` pairs. None if a name is not among `variables`, or has two values and is no list.
fn named_values<'a>(
    text: &str,
    separator: char,
    variables: &'a [Variable],
    is_list: IsList<'_>,
) -> Option<Vec<(&'a Variable, Value)>> {
    let mut pairs = Vec::new();
    for pair in text.split(separator).filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        if variables.iter().all(|variable| variable.name != name) {
            return None;
        }
        pairs.push((name, value));
    }

    let mut found = Vec::new();
    for variable in variables {
        let given = pairs.iter().filter(|(name, _)| *name == variable.name);
        let given: Vec<&str> = given.map(|(_, value)| *value).collect();
        let value = match given.as_slice() {
            [] => continue,
            all if is_list(&variable.name) => {
                variable.decode_list(all.iter().flat_map(|value| value.split(',')))?
            }
            [only] => variable.decode(only)?,
            _ => return None,
        };
        found.push((variable, value));
    }
    Some(found)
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
    for (variable, value) in &found {
        if variable.part_in_uri(&values[&variable.name]) != *value {
            return None;
        }
    }
    Some(values)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::input::uri;

    #[track_caller]
    fn check(template: &str, uri: &str, expected: Value) {
        let found = Template::parse(template)
            .unwrap()
            .matches(&uri::normalize(uri), &|name| name == "list");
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
