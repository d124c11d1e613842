//! A body that is a MiniJinja template.
//!
//! Only the file is a template. An argument is a value inside it, and is never evaluated.

use std::collections::BTreeMap;

use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};

use super::front_matter::Argument;

/// Bounds the steps of one rendering, so that a loop cannot run away.
const FUEL: u64 = 100_000;
/// A name with no extension, so that nothing is escaped as for HTML.
const TEMPLATE_NAME: &str = "prompt";

pub(super) struct Template {
    environment: Box<Environment<'static>>,
}

/// What is wrong with a template, at a line of its body.
pub(super) struct Mistake {
    pub(super) line: usize,
    pub(super) message: String,
}

impl From<minijinja::Error> for Mistake {
    fn from(error: minijinja::Error) -> Self {
        let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        Self { line: error.line().unwrap_or(1), message: format!("{}{detail}", error.kind()) }
    }
}

impl Template {
    pub(super) fn parse(body: &str, arguments: &[Argument]) -> Result<Self, Mistake> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(FUEL));
        environment.add_filter("default", default);
        environment.add_filter("d", default);
        environment.add_template_owned(TEMPLATE_NAME, body.to_owned())?;
        let template = Self { environment: Box::new(environment) };

        if let Some(unknown) = template.undeclared(arguments)? {
            let uses = |line: &str| line.split('{').skip(1).any(|inside| inside.contains(&unknown));
            return Err(Mistake {
                line: body.lines().position(uses).unwrap_or_default() + 1,
                message: format!("`{unknown}` is not among the `arguments` of the front matter"),
            });
        }
        // Some mistakes show only in use. Those that depend on what the user types are not the file's.
        for trial in ["", "1"] {
            match template.render(arguments, |_| trial) {
                Err(error) if error.kind() != ErrorKind::InvalidOperation => {
                    return Err(error.into());
                }
                _ => {}
            }
        }
        Ok(template)
    }

    fn undeclared(&self, arguments: &[Argument]) -> Result<Option<String>, minijinja::Error> {
        let template = self.environment.get_template(TEMPLATE_NAME)?;
        // MiniJinja counts a variable that is set inside an `if` as undeclared after it.
        let mut known = names_set_in(template.source());
        known.extend(arguments.iter().map(|argument| argument.name.as_str()));
        known.extend(self.environment.globals().map(|(name, _)| name));

        let undeclared = template.undeclared_variables(false).into_iter();
        Ok(undeclared.filter(|name| !known.contains(&name.as_str())).min())
    }

    pub(super) fn render<'a>(
        &self,
        arguments: &[Argument],
        value_of: impl Fn(&str) -> &'a str,
    ) -> Result<String, minijinja::Error> {
        let mut values = BTreeMap::new();
        for Argument { name, .. } in arguments {
            values.insert(name.clone(), Value::from(value_of(name)));
        }
        let text = self.environment.get_template(TEMPLATE_NAME)?.render(values)?;
        Ok(text.trim().to_owned())
    }
}

/// The names on the left of each `{% set a, b = … %}`.
fn names_set_in(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in source.split("{%") {
        let statement = statement.trim_start_matches(['-', '+']).trim_start();
        let Some(assignment) = statement.strip_prefix("set ") else { continue };
        let targets = assignment.split(['=', '%']).next().unwrap_or_default();
        names.extend(targets.split(',').map(str::trim));
    }
    names
}

/// In place of MiniJinja's own, to which an argument that was left out, and so is empty, is a value like any other.
fn default(value: &Value, fallback: Option<Value>, if_false: Option<bool>) -> Value {
    let is_absent = value.is_undefined()
        || value.as_str() == Some("")
        || (if_false == Some(true) && !value.is_true());
    if is_absent { fallback.unwrap_or_else(|| "".into()) } else { value.clone() }
}
