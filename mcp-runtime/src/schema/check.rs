//! Checking one value against its rules, whatever is inside it.

use std::{cell::Cell, collections::HashSet};

use serde_json::Value;

use super::{
    compiled::Compiled,
    keywords::{branches, required, type_names},
    pattern::TooCostly,
    values::{canonical, has_type, is_equal, to_float},
};

pub(super) struct Checker<'a> {
    pub(super) schema: &'a Compiled,
    /// Whether a text was refused only because matching it with its pattern took too long.
    has_given_up: Cell<bool>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(schema: &'a Compiled) -> Self {
        Self { schema, has_given_up: Cell::new(false) }
    }

    pub(super) fn has_given_up(&self) -> bool {
        self.has_given_up.get()
    }

    pub(super) fn accepts(&self, value: &Value, rules: &Value) -> bool {
        if !self.keywords_accept(value, rules) {
            return false;
        }
        let branches = branches(rules);
        branches.is_empty() || branches.iter().any(|branch| self.could_be(value, branch))
    }

    /// Whether this branch of a union could be the one: by type, by its required members and by its tag.
    pub(super) fn could_be(&self, value: &Value, branch: &Value) -> bool {
        let branch = self.schema.resolve(branch);
        if !self.keywords_accept(value, branch) {
            return false;
        }
        let Some(members) = value.as_object() else { return true };
        required(branch).all(|name| {
            let Some(member) = members.get(name) else { return false };
            let tag = branch["properties"][name].get("const");
            tag.is_none_or(|tag| tag == member)
        })
    }

    fn keywords_accept(&self, value: &Value, rules: &Value) -> bool {
        let Some(keywords) = rules.as_object() else { return *rules != false };
        keywords.iter().all(|(keyword, rule)| self.keyword_accepts(value, keyword, rule))
    }

    fn keyword_accepts(&self, value: &Value, keyword: &str, rule: &Value) -> bool {
        let bound = || rule.as_f64();
        let at_least = |actual: f64| bound().is_none_or(|bound| actual >= bound);
        let at_most = |actual: f64| bound().is_none_or(|bound| actual <= bound);
        let above = |actual: f64| bound().is_none_or(|bound| actual > bound);
        let below = |actual: f64| bound().is_none_or(|bound| actual < bound);
        match (keyword, value) {
            ("type", _) => type_names(rule).any(|name| has_type(value, name)),
            ("const", _) => is_equal(rule, value),
            ("enum", _) => is_among(value, rule),
            ("minimum", Value::Number(number)) => at_least(to_float(number)),
            ("maximum", Value::Number(number)) => at_most(to_float(number)),
            ("exclusiveMinimum", Value::Number(number)) => above(to_float(number)),
            ("exclusiveMaximum", Value::Number(number)) => below(to_float(number)),
            ("minLength", Value::String(text)) => at_least(text.chars().count() as f64),
            ("maxLength", Value::String(text)) => at_most(text.chars().count() as f64),
            ("pattern", Value::String(text)) => self.matches(text, rule),
            ("minItems", Value::Array(items)) => at_least(items.len() as f64),
            ("maxItems", Value::Array(items)) => at_most(items.len() as f64),
            ("uniqueItems", Value::Array(items)) => *rule != true || are_unique(items),
            _ => true,
        }
    }

    fn matches(&self, text: &str, pattern: &Value) -> bool {
        let pattern = pattern.as_str().and_then(|source| self.schema.patterns.get(source));
        let Some(pattern) = pattern else { return true };
        match pattern.is_match(text) {
            Ok(is_match) => is_match,
            Err(TooCostly) => {
                self.has_given_up.set(true);
                false
            }
        }
    }
}

fn is_among(value: &Value, choices: &Value) -> bool {
    let Some(choices) = choices.as_array() else { return true };
    choices.iter().any(|choice| is_equal(choice, value))
}

fn are_unique(items: &[Value]) -> bool {
    let distinct: HashSet<String> = items.iter().map(canonical).collect();
    distinct.len() == items.len()
}
