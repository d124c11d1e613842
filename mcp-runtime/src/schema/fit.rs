//! One walk over a value and its schema, that mends what is unambiguous and reports the rest.
//!
//! It follows one branch of a union at most, so its cost is linear in the size of the value.

mod mend;

use std::{cell::Cell, collections::HashSet};

use mcp_protocol::JsonObject;
use serde_json::Value;

use super::{
    Schema, describe,
    path::Path,
    pattern::TooCostly,
    probe::Probe,
    values::{canonical, float, is_kind, same},
};

/// A model can act on a few complaints at once, and no more.
const MOST_PROBLEMS: usize = 5;
/// JSON inside strings can nest deeper than the frame that carries it.
const MOST_DEPTH: usize = 200;
/// Nor does the frame's limit count its values. This is for all such strings together.
const MOST_MENDED_VALUES: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Mend nothing.
    Exact,
    /// Mend what hosts garble.
    Input,
    /// Only leave out optional nulls.
    Output,
}

pub(super) struct Fit<'a> {
    schema: &'a Schema,
    mode: Mode,
    problems: Vec<String>,
    values_left: usize,
    /// The Rust type that the value is for, if one stands behind the schema.
    probe: Option<Probe>,
    /// Arguments to drop, unless the schema declares them.
    ignored: &'a [String],
    /// Whether a text was refused only because matching it with its pattern took too long.
    gave_up: Cell<bool>,
}

impl<'a> Fit<'a> {
    pub(super) fn new(schema: &'a Schema, mode: Mode) -> Self {
        Self {
            schema,
            mode,
            problems: Vec::new(),
            values_left: MOST_MENDED_VALUES,
            probe: None,
            ignored: &[],
            gave_up: Cell::new(false),
        }
    }

    pub(super) fn for_input(
        schema: &'a Schema,
        probe: Option<Probe>,
        ignored: &'a [String],
    ) -> Self {
        Self { probe, ignored, ..Self::new(schema, Mode::Input) }
    }

    pub(super) fn run(mut self, value: &mut Value, rules: &'a Value) -> Result<(), String> {
        self.walk(value, rules, Path::Root, 0);
        if self.problems.is_empty() {
            return Ok(());
        }
        if self.gave_up.get() {
            self.problems.push(
                "Matching a text with its pattern passed the limit of steps; send a shorter one."
                    .to_owned(),
            );
        }
        Err(self.problems.join(" "))
    }

    fn walk(&mut self, value: &mut Value, rules: &'a Value, path: Path<'_>, depth: usize) {
        if self.problems.len() >= MOST_PROBLEMS {
            return;
        }
        if depth > MOST_DEPTH {
            return self
                .problems
                .push(format!("The arguments nest deeper than the limit of {MOST_DEPTH}."));
        }
        let rules = self.resolve(rules);
        if self.mode == Mode::Input && !self.admits(value, rules) {
            if self.is_alias_of_a_choice(value, rules, path) {
                return;
            }
            self.mend(value, rules);
        }
        if !self.admits(value, rules) {
            let (wanted, found) = (self.wanted(rules, path), describe::value(value));
            return self.problems.push(format!("{path} cannot be {found}; it takes {wanted}"));
        }
        match value {
            Value::Object(members) => self.members(members, rules, path, depth),
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    let rules = rules["prefixItems"].get(index).unwrap_or(&rules["items"]);
                    self.walk(item, rules, Path::Item(&path, index), depth + 1);
                }
            }
            _ => {}
        }
        let mut candidates =
            options(rules).iter().filter(|option| self.is_candidate(value, option));
        if let (Some(only), None) = (candidates.next(), candidates.next()) {
            self.walk(value, only, path, depth + 1);
        }
    }

    fn members(
        &mut self,
        members: &mut JsonObject,
        rules: &'a Value,
        path: Path<'_>,
        depth: usize,
    ) {
        let (known, others) = (&rules["properties"], &rules["additionalProperties"]);
        let required = rules["required"].as_array().map_or(&[][..], Vec::as_slice);
        if self.mode == Mode::Input {
            self.tidy(members, rules, path);
        }
        if self.mode != Mode::Exact {
            members.retain(|name, value| {
                let Some(rules) = known.get(name).filter(|_| value.is_null()) else { return true };
                self.admits(value, self.resolve(rules))
            });
        }
        for (name, value) in members.iter_mut() {
            let path = Path::Member(&path, name);
            match known.get(name) {
                Some(rules) => self.walk(value, rules, path, depth + 1),
                None if rules.get("patternProperties").is_some() => {}
                None if *others != false => self.walk(value, others, path, depth + 1),
                None if self.problems.len() >= MOST_PROBLEMS => {}
                None => self
                    .problems
                    .push(format!("There is no argument {path}; {}.", describe::names(known))),
            }
        }
        for name in
            required.iter().filter_map(Value::as_str).filter(|it| !members.contains_key(*it))
        {
            let path = Path::Member(&path, name);
            let wanted = self.wanted(self.resolve(&known[name]), path);
            self.problems.push(format!("{path} is missing; it takes {wanted}"));
        }
    }

    fn resolve(&self, rules: &'a Value) -> &'a Value {
        let pointer = rules["$ref"].as_str().and_then(|target| target.strip_prefix('#'));
        pointer.and_then(|pointer| self.schema.rules.pointer(pointer)).unwrap_or(rules)
    }

    /// For a top-level argument, what was published says more: it has the choices on offer.
    fn wanted(&self, rules: &Value, path: Path<'_>) -> String {
        let published = match path {
            Path::Member(Path::Root, name) => self
                .schema
                .json()
                .get_mut("properties")
                .and_then(|it| it.get_mut(name))
                .map(Value::take),
            _ => None,
        };
        describe::schema(published.as_ref().filter(|it| it.get("$ref").is_none()).unwrap_or(rules))
    }

    /// Whether `value` itself fits, whatever is inside it.
    fn admits(&self, value: &Value, rules: &'a Value) -> bool {
        let options = options(rules);
        self.admits_alone(value, rules)
            && (options.is_empty() || options.iter().any(|option| self.is_candidate(value, option)))
    }

    /// Whether this branch of a union could be the one: by type, by its required members and by its tag.
    fn is_candidate(&self, value: &Value, option: &'a Value) -> bool {
        let option = self.resolve(option);
        let mut required =
            option["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        self.admits_alone(value, option)
            && (!value.is_object()
                || required.all(|name| {
                    let tag = option["properties"][name].get("const");
                    value.get(name).is_some_and(|member| tag.is_none_or(|tag| tag == member))
                }))
    }

    fn admits_alone(&self, value: &Value, rules: &Value) -> bool {
        let Some(rules) = rules.as_object() else { return *rules != false };
        rules.iter().all(|(keyword, rule)| {
            let compare = |actual: f64, holds: fn(&f64, &f64) -> bool| {
                rule.as_f64().is_none_or(|it| holds(&actual, &it))
            };
            match (keyword.as_str(), value) {
                ("type", _) => kinds(rule).any(|kind| is_kind(value, kind)),
                ("const", _) => same(rule, value),
                ("enum", _) => {
                    rule.as_array().is_none_or(|all| all.iter().any(|it| same(it, value)))
                }
                ("minimum", Value::Number(n)) => compare(float(n), f64::ge),
                ("maximum", Value::Number(n)) => compare(float(n), f64::le),
                ("exclusiveMinimum", Value::Number(n)) => compare(float(n), f64::gt),
                ("exclusiveMaximum", Value::Number(n)) => compare(float(n), f64::lt),
                ("minLength", Value::String(text)) => compare(text.chars().count() as f64, f64::ge),
                ("maxLength", Value::String(text)) => compare(text.chars().count() as f64, f64::le),
                ("pattern", Value::String(text)) => self.matches(text, rule),
                ("minItems", Value::Array(items)) => compare(items.len() as f64, f64::ge),
                ("maxItems", Value::Array(items)) => compare(items.len() as f64, f64::le),
                ("uniqueItems", Value::Array(items)) if *rule == true => {
                    items.iter().map(canonical).collect::<HashSet<_>>().len() == items.len()
                }
                _ => true,
            }
        })
    }

    fn matches(&self, text: &str, pattern: &Value) -> bool {
        let pattern = pattern.as_str().and_then(|source| self.schema.patterns.get(source));
        pattern.map_or(Ok(true), |pattern| pattern.is_match(text)).unwrap_or_else(|TooCostly| {
            self.gave_up.set(true);
            false
        })
    }
}

pub(super) fn options(rules: &Value) -> &[Value] {
    rules["anyOf"].as_array().or(rules["oneOf"].as_array()).map_or(&[], Vec::as_slice)
}

pub(super) fn kinds(rule: &Value) -> impl Iterator<Item = &str> {
    rule.as_array()
        .map_or(std::slice::from_ref(rule), Vec::as_slice)
        .iter()
        .filter_map(Value::as_str)
}
