//! Coercion: putting right what hosts and models garble, where only one reading fits.

use mcp_protocol::{JsonObject, jsonrpc::Raw};
use serde_json::Value;

use super::{
    check::Checker,
    describe::MAX_PROBLEMS,
    keywords::{declares, is_required},
    path::Path,
    probe::Probe,
    values::{count_nested, to_integer},
};

/// A frame's limit does not count the values of JSON inside its strings. This is for all such strings together.
const MAX_PARSED_VALUES: usize = 50_000;
/// What hosts put into an optional argument that they mean to leave out.
const PLACEHOLDERS: [&str; 3] = ["", "null", "undefined"];

pub(super) struct Coercer<'a> {
    /// The Rust type that the value is for, if one stands behind the schema.
    probe: Option<Probe>,
    /// Arguments to drop, unless the schema declares them.
    ignored: &'a [String],
    values_left: usize,
}

impl<'a> Coercer<'a> {
    pub(super) fn new(probe: Option<Probe>, ignored: &'a [String]) -> Self {
        Self { probe, ignored, values_left: MAX_PARSED_VALUES }
    }

    /// Replaces `value` if exactly one other reading of it fits.
    pub(super) fn coerce(&mut self, value: &mut Value, rules: &Value, checker: &Checker<'_>) {
        let mut readings: Vec<Value> = match &*value {
            Value::String(text) => self.readings_of_text(text, rules),
            // A fraction is left alone: 1.10 would become the text "1.1".
            Value::Number(number) if number.is_f64() => Vec::from_iter(to_integer(value)),
            Value::Number(_) | Value::Bool(_) => vec![value.to_string().into()],
            _ => Vec::new(),
        };
        readings.retain(|reading| checker.accepts(reading, rules));
        if let [only] = readings.as_mut_slice() {
            *value = only.take();
        }
    }

    /// A text may be a choice in another letter case, a boolean, or JSON.
    fn readings_of_text(&mut self, text: &str, rules: &Value) -> Vec<Value> {
        let spells = |word: &str| word.eq_ignore_ascii_case(text.trim());
        let choices = rules["enum"].as_array().into_iter().flatten();
        let mut readings: Vec<Value> =
            choices.filter(|choice| choice.as_str().is_some_and(spells)).cloned().collect();
        for boolean in [false, true] {
            if spells(&boolean.to_string()) {
                readings.push(boolean.into());
            }
        }
        match self.parse(text) {
            None | Some(Value::String(_) | Value::Bool(_)) => {}
            Some(parsed) => readings.push(to_integer(&parsed).unwrap_or(parsed)),
        }
        readings
    }

    fn parse(&mut self, text: &str) -> Option<Value> {
        let parsed = Raw::parse(text, self.values_left)?.decode().ok()?;
        self.values_left = self.values_left.saturating_sub(count_nested(&parsed));
        Some(parsed)
    }

    /// Whether `value`, which `rules` does not list, is an alias of one that it does.
    pub(super) fn is_alias_of_a_choice(
        &mut self,
        value: &Value,
        rules: &Value,
        path: Path<'_>,
    ) -> bool {
        let Some(probe) = &mut self.probe else { return false };
        let Some(text) = value.as_str() else { return false };
        rules["type"] == "string" && probe.is_variant(path, rules, text)
    }

    /// Gives `members` the names that `rules` has for them, and drops those that stand for nothing.
    pub(super) fn coerce_members(
        &mut self,
        members: &mut JsonObject,
        rules: &Value,
        path: Path<'_>,
        checker: &Checker<'_>,
    ) {
        if matches!(path, Path::Root) {
            members.retain(|name, _| !self.ignored.contains(name) || declares(rules, name));
        }
        self.resolve_aliases(members, rules, path);
        members.retain(|name, value| {
            let Some(member_rules) = rules["properties"].get(name) else { return true };
            let member_rules = checker.schema.resolve(member_rules);
            let path = Path::Member(&path, name);
            is_required(rules, name) || !self.is_placeholder(value, member_rules, path, checker)
        });
    }

    fn resolve_aliases(&mut self, members: &mut JsonObject, rules: &Value, path: Path<'_>) {
        let Some(probe) = &mut self.probe else { return };
        if rules["additionalProperties"] != false {
            return;
        }
        let properties = &rules["properties"];
        let unknown = members.keys().filter(|name| properties.get(name).is_none());
        let unknown: Vec<String> = unknown.cloned().collect();
        let mut still_unknown = 0;
        for name in unknown {
            match probe.field(path, rules, members, &name) {
                Some(field) if !members.contains_key(&field) && takes_alias(properties, &field) => {
                    let value = members.shift_remove(&name).unwrap_or_default();
                    members.insert(field, value);
                }
                _ if still_unknown >= MAX_PROBLEMS => break,
                _ => still_unknown += 1,
            }
        }
    }

    /// Whether `value` is one of the [`PLACEHOLDERS`], and cannot be meant as a value.
    fn is_placeholder(
        &mut self,
        value: &Value,
        rules: &Value,
        path: Path<'_>,
        checker: &Checker<'_>,
    ) -> bool {
        let Some(text) = value.as_str().map(str::trim) else { return false };
        let Some(placeholder) = PLACEHOLDERS.iter().find(|word| word.eq_ignore_ascii_case(text))
        else {
            return false;
        };
        if checker.accepts(value, rules) {
            let Some(probe) = &mut self.probe else { return false };
            return probe.refuses(path, rules, placeholder);
        }
        let mut coerced = value.clone();
        self.coerce(&mut coerced, rules, checker);
        !checker.accepts(&coerced, rules)
    }
}

/// A header repeats an argument by its own name, and an alias must be no way around that.
fn takes_alias(properties: &Value, field: &str) -> bool {
    properties.get(field).is_some_and(|rules| rules.get("x-mcp-header").is_none())
}
