//! One prompt file: front matter for the arguments, and a template for the message.
//!
//! Only the file is a template. An argument is a value inside it, and is never evaluated.

use std::{collections::BTreeMap, path::Path};

use async_trait::async_trait;
use mcp_protocol::{
    completion::CompleteParams,
    prompts::{PromptArgument, PromptInfo},
};
use mcp_runtime::{
    Context, Error,
    files::{FileError, front_matter},
};
use minijinja::{Environment, ErrorKind, UndefinedBehavior, Value};
use serde::Deserialize;

use crate::Prompt;

/// Bounds the steps of one rendering, so that a loop cannot run away.
const FUEL: u64 = 100_000;
/// A name with no extension, so that nothing is escaped as for HTML.
const TEMPLATE: &str = "prompt";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct FrontMatter {
    name: Option<String>,
    title: Option<String>,
    description: Option<String>,
    arguments: Option<Vec<Argument>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Argument {
    name: String,
    description: Option<String>,
    #[serde(default)]
    required: bool,
    #[serde(default)]
    suggestions: Vec<String>,
}

pub(super) struct Markdown {
    info: PromptInfo,
    arguments: Vec<Argument>,
    environment: Environment<'static>,
}

impl Markdown {
    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        let (matter, body) = front_matter::<FrontMatter>(path, text)?;
        let (matter, lines_before) =
            (matter.unwrap_or_default(), text[..text.len() - body.len()].lines().count());
        let at =
            |line: usize, message: String| FileError::new(path, Some(lines_before + line), message);
        let Some(first_line) = body.lines().find(|line| !line.trim().is_empty()) else {
            return Err(at(1, "the prompt has no text".to_owned()));
        };

        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name =
            matter.name.unwrap_or_else(|| stem.split_whitespace().collect::<Vec<_>>().join("_"));
        let description = matter.description.unwrap_or_else(|| {
            first_line.trim_start_matches(['#', ' ']).chars().take(120).collect()
        });
        let arguments = matter.arguments.unwrap_or_default();
        let mut info = PromptInfo::new(name, description.trim())
            .arguments(arguments.iter().map(Argument::info).collect::<Vec<_>>());
        info.title = matter.title;

        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_fuel(Some(FUEL));
        environment.add_filter("default", default);
        environment.add_filter("d", default);
        let broken = |error: minijinja::Error| {
            let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
            at(error.line().unwrap_or(1), format!("{}{detail}", error.kind()))
        };
        environment.add_template_owned(TEMPLATE, body.to_owned()).map_err(broken)?;
        let prompt = Self { info, arguments, environment };

        if let Some(unknown) = prompt.undeclared().map_err(broken)? {
            let uses = |line: &str| line.split('{').skip(1).any(|inside| inside.contains(&unknown));
            let line = body.lines().position(uses).unwrap_or_default() + 1;
            return Err(at(
                line,
                format!("`{unknown}` is not among the `arguments` of the front matter"),
            ));
        }
        // Some mistakes show only in use. Those that depend on what the user types are not the file's.
        for trial in ["", "1"] {
            let outcome = prompt.render(|_| trial);
            if let Some(error) =
                outcome.err().filter(|error| error.kind() != ErrorKind::InvalidOperation)
            {
                return Err(broken(error));
            }
        }
        Ok(prompt)
    }

    pub(super) fn name(&self) -> &str {
        &self.info.name
    }

    fn undeclared(&self) -> Result<Option<String>, minijinja::Error> {
        let template = self.environment.get_template(TEMPLATE)?;
        // MiniJinja counts a variable that is set inside an `if` as undeclared after it.
        let statements =
            template.source().split("{%").map(|it| it.trim_start_matches(['-', '+']).trim_start());
        let set: Vec<&str> = statements
            .filter_map(|it| it.strip_prefix("set ")?.split(['=', '%']).next())
            .flat_map(|names| names.split(',').map(str::trim))
            .collect();
        let is_known = |name: &String| {
            self.arguments.iter().any(|it| it.name == *name)
                || set.contains(&name.as_str())
                || self.environment.globals().any(|(it, _)| it == name)
        };
        Ok(template.undeclared_variables(false).into_iter().filter(|name| !is_known(name)).min())
    }

    fn render<'a>(&self, value_of: impl Fn(&str) -> &'a str) -> Result<String, minijinja::Error> {
        let values: BTreeMap<String, Value> =
            self.arguments.iter().map(|it| (it.name.clone(), value_of(&it.name).into())).collect();
        Ok(self.environment.get_template(TEMPLATE)?.render(values)?.trim().to_owned())
    }
}

/// In place of MiniJinja's own, to which an argument that was left out, and so is empty, is a value like any other.
fn default(value: &Value, fallback: Option<Value>, if_false: Option<bool>) -> Value {
    let is_absent = value.is_undefined()
        || value.as_str() == Some("")
        || if_false == Some(true) && !value.is_true();
    if is_absent { fallback.unwrap_or_else(|| "".into()) } else { value.clone() }
}

impl Argument {
    fn info(&self) -> PromptArgument {
        let mut info = PromptArgument::new(&self.name).required(self.required);
        info.description.clone_from(&self.description);
        info
    }
}

#[async_trait]
impl Prompt for Markdown {
    type Args = BTreeMap<String, String>;
    type Output = String;

    fn info(&self) -> PromptInfo {
        self.info.clone()
    }

    /// An argument that was left out is empty text, which `{% if %}` takes for false.
    async fn get(&self, args: Self::Args, _: Context) -> Result<String, Error> {
        let text = self.render(|name| args.get(name).map_or("", String::as_str));
        text.map_err(|error| match error.kind() {
            kind @ (ErrorKind::InvalidOperation | ErrorKind::OutOfFuel) => Error::invalid_argument(
                format!("The prompt cannot be built from these arguments: {kind}."),
            ),
            _ => Error::internal(format_args!(
                "the file of the prompt `{}` has a mistake: {error}",
                self.name()
            )),
        })
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        let argument = self.arguments.iter().find(|it| it.name == typing.argument.name);
        Ok(typing.matching(argument.into_iter().flat_map(|it| &it.suggestions)))
    }
}
