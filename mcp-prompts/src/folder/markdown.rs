//! One prompt file: front matter for the arguments, and a body for the message.

use std::{collections::BTreeMap, path::Path};

use async_trait::async_trait;
use mcp_protocol::{completion::CompleteParams, prompts::PromptInfo};
use mcp_runtime::{Context, Error, files::FileError};
use minijinja::ErrorKind;

use super::{
    front_matter::{self, Argument, Parts},
    placeholders::{PlainText, has_placeholder},
    template::{Mistake, Template},
};
use crate::Prompt;

/// How the name of a file for VS Code ends, before its `.md`.
pub(super) const VS_CODE_SUFFIX: &str = ".prompt";
/// Of the first line, where it stands in for a description.
const MAX_DESCRIPTION_CHARS: usize = 120;

pub(super) struct Markdown {
    pub(super) info: PromptInfo,
    arguments: Vec<Argument>,
    body: Body,
}

enum Body {
    Template(Template),
    PlainText(PlainText),
}

impl Markdown {
    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_for_vs_code = stem.ends_with(VS_CODE_SUFFIX);
        let mut parts = front_matter::split(path, text, is_for_vs_code || has_placeholder(text))?;
        let lines_before = parts.lines_before;
        let in_the_body =
            |Mistake { line, message }| FileError::new(path, Some(lines_before + line), message);
        let Some(first_line) = parts.body.lines().find(|line| !line.trim().is_empty()) else {
            return Err(FileError::new(path, Some(lines_before + 1), "the prompt has no text"));
        };
        let (body, arguments) = read_body(&mut parts, is_for_vs_code).map_err(in_the_body)?;

        let Parts { matter, host, .. } = parts;
        let one_word = |name: &str| name.split_whitespace().collect::<Vec<_>>().join("_");
        let name = match matter.name {
            Some(name) if host.has_keys || is_for_vs_code => one_word(&name),
            Some(name) => name,
            None => one_word(&stem),
        };
        let description = matter.description.unwrap_or_else(|| {
            first_line.trim_start_matches(['#', ' ']).chars().take(MAX_DESCRIPTION_CHARS).collect()
        });
        let mut info = PromptInfo::new(name, description.trim());
        info.arguments = Some(arguments.iter().map(Argument::info).collect());
        info.title = matter.title;
        Ok(Self { info, arguments, body })
    }
}

/// A body is a template, unless it was written for another host and declares no arguments in our way.
fn read_body(
    parts: &mut Parts<'_>,
    is_for_vs_code: bool,
) -> Result<(Body, Vec<Argument>), Mistake> {
    if let Some(arguments) = parts.matter.arguments.take() {
        let template = Template::parse(parts.body, &arguments)?;
        return Ok((Body::Template(template), arguments));
    }
    let has_placeholder = has_placeholder(parts.body);
    // Whoever escapes a template's syntax has written a template.
    let escapes = parts.body.contains("{% raw %}");
    if !parts.host.has_keys && (escapes || !has_placeholder) {
        match Template::parse(parts.body, &[]) {
            Ok(template) => return Ok((Body::Template(template), Vec::new())),
            Err(mistake) if !is_for_vs_code && !has_placeholder => return Err(mistake),
            Err(_) => {}
        }
    }
    let parsed = PlainText::parse(parts.body, &parts.host, is_for_vs_code);
    let (text, arguments) = parsed.map_err(|message| Mistake { line: 1, message })?;
    Ok((Body::PlainText(text), arguments))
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
        let value_of = |name: &str| args.get(name).map(String::as_str);
        let template = match &self.body {
            Body::PlainText(text) => return text.fill(value_of),
            Body::Template(template) => template,
        };
        let text = template.render(&self.arguments, |name| value_of(name).unwrap_or_default());
        text.map_err(|error| explain(&error, &self.info.name))
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        let argument = self.arguments.iter().find(|known| known.name == typing.argument.name);
        Ok(argument.map(|argument| typing.matching(&argument.suggestions)).unwrap_or_default())
    }
}

/// The user hears of what their arguments caused. The rest is the file's fault, and goes to the log.
fn explain(error: &minijinja::Error, prompt: &str) -> Error {
    let kind = error.kind();
    if matches!(kind, ErrorKind::InvalidOperation | ErrorKind::OutOfFuel) {
        let message = format!("The prompt cannot be built from these arguments: {kind}.");
        return Error::invalid_argument(message);
    }
    Error::internal(format_args!("the file of the prompt `{prompt}` has a mistake: {error}"))
}
