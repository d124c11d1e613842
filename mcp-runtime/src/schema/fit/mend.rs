//! Mending what hosts and models garble, where only one reading fits.

use mcp_protocol::{JsonObject, jsonrpc::Raw};
use serde_json::Value;

use super::{Fit, MOST_PROBLEMS};
use crate::schema::{
    path::Path,
    survey,
    values::{values_in, whole},
};

impl<'a> Fit<'a> {
    /// Gives `members` the names that `rules` has for them, and drops those that stand for nothing.
    pub(super) fn tidy(&mut self, members: &mut JsonObject, rules: &'a Value, path: Path<'_>) {
        if matches!(path, Path::Root) {
            members.retain(|name, _| !self.ignored.contains(name) || survey::declares(rules, name));
        }
        self.resolve_aliases(members, rules, path);
        let required = rules["required"].as_array().map_or(&[][..], Vec::as_slice);
        members.retain(|name, value| {
            let is_optional = required.iter().all(|required| required != name);
            let Some(rules) = rules["properties"].get(name).filter(|_| is_optional) else {
                return true;
            };
            !self.stands_for_nothing(value, self.resolve(rules), Path::Member(&path, name))
        });
    }

    fn resolve_aliases(&mut self, members: &mut JsonObject, rules: &'a Value, path: Path<'_>) {
        let Some(probe) = &mut self.probe else { return };
        if rules["additionalProperties"] != false {
            return;
        }
        let properties = &rules["properties"];
        let unknown = members.keys().filter(|name| properties.get(name).is_none());
        let unknown: Vec<String> = unknown.cloned().collect();
        let mut still_unknown = 0;
        for name in unknown {
            // A header repeats an argument by its own name, and an alias must be no way around that.
            let can_take_it = |field: &String| {
                let rules = properties.get(field);
                !members.contains_key(field)
                    && rules.is_some_and(|rules| rules.get("x-mcp-header").is_none())
            };
            match probe.field(path, rules, members, &name).filter(can_take_it) {
                Some(field) => {
                    let value = members.shift_remove(&name).unwrap_or_default();
                    members.insert(field, value);
                }
                None if still_unknown >= MOST_PROBLEMS => break,
                None => still_unknown += 1,
            }
        }
    }

    /// Whether `value` is what hosts put into an optional argument that they mean to leave out, and cannot be meant.
    fn stands_for_nothing(&mut self, value: &Value, rules: &'a Value, path: Path<'_>) -> bool {
        let is_text = |filler: &&str| {
            value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(filler))
        };
        let Some(filler) = ["", "null", "undefined"].into_iter().find(is_text) else {
            return false;
        };
        if self.admits(value, rules) {
            return self.probe.as_mut().is_some_and(|probe| probe.refuses(path, rules, filler));
        }
        let mut mended = value.clone();
        self.mend(&mut mended, rules);
        !self.admits(&mended, rules)
    }

    /// Whether `value`, which `rules` does not list, is an alias of one that it does.
    pub(super) fn is_alias_of_a_choice(
        &mut self,
        value: &Value,
        rules: &Value,
        path: Path<'_>,
    ) -> bool {
        match (&mut self.probe, value) {
            (Some(probe), Value::String(text)) if rules["type"] == "string" => {
                probe.is_variant(path, rules, text)
            }
            _ => false,
        }
    }

    /// Replaces `value` if exactly one other reading of it fits.
    pub(super) fn mend(&mut self, value: &mut Value, rules: &'a Value) {
        let mut readings: Vec<Value> = match &*value {
            Value::String(text) => {
                let spelled = |it: &&Value| {
                    it.as_str().is_some_and(|it| it.eq_ignore_ascii_case(text.trim()))
                };
                let choices =
                    rules["enum"].as_array().into_iter().flatten().filter(spelled).cloned();
                let boolean = [false, true]
                    .into_iter()
                    .filter(|it| text.trim().eq_ignore_ascii_case(&it.to_string()));
                let parsed =
                    Raw::parse(text, self.values_left).and_then(|raw| raw.decode::<Value>().ok());
                self.values_left =
                    self.values_left.saturating_sub(parsed.as_ref().map_or(0, values_in));
                let parsed = parsed.filter(|it| !it.is_string() && !it.is_boolean());
                choices
                    .chain(boolean.map(Value::from))
                    .chain(parsed.map(|it| whole(&it).unwrap_or(it)))
                    .collect()
            }
            // A fraction is left alone: 1.10 would become the text "1.1".
            Value::Number(n) if n.is_f64() => whole(value).into_iter().collect(),
            Value::Number(_) | Value::Bool(_) => vec![value.to_string().into()],
            _ => Vec::new(),
        };
        readings.retain(|reading| self.admits(reading, rules));
        if let [only] = readings.as_mut_slice() {
            *value = only.take();
        }
    }
}
