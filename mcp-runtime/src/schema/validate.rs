//! Validation: one walk over a value and its schema, which collects what is wrong.
//!
//! It follows one branch of a union at most, so its cost is linear in the size of the value.

use mcp_protocol::JsonObject;
use serde_json::Value;

use super::{
    check::Checker,
    coerce::Coercer,
    compiled::Compiled,
    describe::{self, MAX_PROBLEMS},
    keywords::{branches, required},
    path::Path,
};

/// JSON inside strings can nest deeper than the frame that carries it.
const MAX_DEPTH: usize = 200;

/// What may be changed in the value on the way.
pub(super) enum Mode<'a> {
    /// Nothing.
    Exact,
    /// Optional nulls are left out.
    Output,
    /// So they are, and what hosts garble is coerced.
    Input(Coercer<'a>),
}

struct Validation<'a> {
    checker: Checker<'a>,
    mode: Mode<'a>,
    problems: Vec<String>,
}

/// Validates `value` by `rules`, which are a part of `schema`. The error has a sentence for each problem.
pub(super) fn validate(
    schema: &Compiled,
    rules: &Value,
    value: &mut Value,
    mode: Mode<'_>,
) -> Result<(), String> {
    let mut validation = Validation { checker: Checker::new(schema), mode, problems: Vec::new() };
    validation.visit(value, rules, Path::Root, 0);

    let mut problems = validation.problems;
    if problems.is_empty() {
        return Ok(());
    }
    if validation.checker.has_given_up() {
        let why = "Matching a text with its pattern passed the limit of steps; send a shorter one.";
        problems.push(why.to_owned());
    }
    Err(problems.join(" "))
}

impl Validation<'_> {
    fn visit(&mut self, value: &mut Value, rules: &Value, path: Path<'_>, depth: usize) {
        if self.problems.len() >= MAX_PROBLEMS {
            return;
        }
        if depth > MAX_DEPTH {
            self.problems.push(format!("The arguments nest deeper than the limit of {MAX_DEPTH}."));
            return;
        }
        let schema = self.checker.schema;
        let rules = schema.resolve(rules);
        if let Mode::Input(coercer) = &mut self.mode
            && !self.checker.accepts(value, rules)
        {
            if coercer.is_alias_of_a_choice(value, rules, path) {
                return;
            }
            coercer.coerce(value, rules, &self.checker);
        }
        if !self.checker.accepts(value, rules) {
            let found = describe::value(value);
            let wanted = self.wanted(rules, path);
            self.problems.push(format!("{path} cannot be {found}; it takes {wanted}"));
            return;
        }

        match value {
            Value::Object(members) => self.visit_members(members, rules, path, depth),
            Value::Array(items) => self.visit_items(items, rules, path, depth),
            _ => {}
        }
        if let Some(branch) = self.only_possible_branch(value, rules) {
            self.visit(value, branch, path, depth + 1);
        }
    }

    fn only_possible_branch<'r>(&self, value: &Value, rules: &'r Value) -> Option<&'r Value> {
        let mut possible =
            branches(rules).iter().filter(|branch| self.checker.could_be(value, branch));
        let first = possible.next()?;
        possible.next().is_none().then_some(first)
    }

    fn visit_items(&mut self, items: &mut [Value], rules: &Value, path: Path<'_>, depth: usize) {
        for (index, item) in items.iter_mut().enumerate() {
            let item_rules = rules["prefixItems"].get(index).unwrap_or(&rules["items"]);
            self.visit(item, item_rules, Path::Item(&path, index), depth + 1);
        }
    }

    fn visit_members(
        &mut self,
        members: &mut JsonObject,
        rules: &Value,
        path: Path<'_>,
        depth: usize,
    ) {
        let properties = &rules["properties"];
        let additional = &rules["additionalProperties"];
        if let Mode::Input(coercer) = &mut self.mode {
            coercer.coerce_members(members, rules, path, &self.checker);
        }
        if !matches!(self.mode, Mode::Exact) {
            members.retain(|name, value| !self.is_refused_null(value, properties.get(name)));
        }

        for (name, value) in members.iter_mut() {
            let path = Path::Member(&path, name);
            match properties.get(name) {
                Some(rules) => self.visit(value, rules, path, depth + 1),
                None if rules.get("patternProperties").is_some() => {}
                None if *additional != false => self.visit(value, additional, path, depth + 1),
                None => self.report_unknown(path, properties),
            }
        }
        for name in required(rules) {
            if !members.contains_key(name) {
                self.report_missing(Path::Member(&path, name), &properties[name]);
            }
        }
    }

    fn is_refused_null(&self, value: &Value, rules: Option<&Value>) -> bool {
        let Some(rules) = rules else { return false };
        value.is_null() && !self.checker.accepts(value, self.checker.schema.resolve(rules))
    }

    fn report_unknown(&mut self, path: Path<'_>, properties: &Value) {
        if self.problems.len() < MAX_PROBLEMS {
            let known = describe::names(properties);
            self.problems.push(format!("There is no argument {path}; {known}."));
        }
    }

    fn report_missing(&mut self, path: Path<'_>, rules: &Value) {
        let wanted = self.wanted(self.checker.schema.resolve(rules), path);
        self.problems.push(format!("{path} is missing; it takes {wanted}"));
    }

    /// What `rules` take, in words. For a top-level argument, what was published says more: it has the choices on offer.
    fn wanted(&self, rules: &Value, path: Path<'_>) -> String {
        let Path::Member(Path::Root, name) = path else { return describe::schema(rules) };
        let published = Value::from(self.checker.schema.published());
        match published["properties"].get(name) {
            Some(published) if published.get("$ref").is_none() => describe::schema(published),
            _ => describe::schema(rules),
        }
    }
}
