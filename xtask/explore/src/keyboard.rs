//! Where lines come from: a terminal, with history and completion, or a script.

use std::{
    io::{IsTerminal, stdin},
    path::PathBuf,
};

use anyhow::Result;
use rustyline::{
    CompletionType, Config, Editor, Helper, error::ReadlineError, highlight::Highlighter,
    hint::Hinter, history::FileHistory, validate::Validator,
};
use xtask::screen::PLAIN;

use crate::{completion::Completer, field, show};

const PROMPT: &str = "> ";
const BYTE_ORDER_MARK: char = '\u{feff}';

pub(crate) enum Keyboard {
    Terminal(Box<Editor<Completer, FileHistory>>),
    Script,
    /// The demo's scripted user, who says yes to a call and backs out of anything else.
    Unattended,
}

impl Keyboard {
    pub(crate) fn new() -> Result<Self> {
        if !stdin().is_terminal() {
            return Ok(Self::Script);
        }
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut editor = Editor::with_config(config)?;
        // There is none the first time.
        let _ = editor.load_history(&history_file());
        Ok(Self::Terminal(Box::new(editor)))
    }

    /// A terminal if there is one. The demo reads no script.
    pub(crate) fn for_demo() -> Result<Self> {
        if stdin().is_terminal() { Self::new() } else { Ok(Self::Unattended) }
    }

    /// The next command, or none at the end.
    pub(crate) fn command(&mut self, completer: Completer) -> Result<Option<String>> {
        let Self::Terminal(editor) = self else { return read_script(PROMPT) };
        editor.set_helper(Some(completer));
        let line = editor.readline(PROMPT);
        editor.set_helper(None);
        match line {
            Ok(line) => {
                // The session goes on even if its history cannot be kept.
                let _ = editor.add_history_entry(&line);
                let _ = editor.append_history(&history_file());
                Ok(Some(line))
            }
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Whether the user says yes. Anything else is a no, and so is the end of the input.
    pub(crate) fn confirm(&mut self, question: &str) -> Result<bool> {
        let prompt = format!("  {question} (yes/no)> ");
        if matches!(self, Self::Unattended) {
            show::styled(PLAIN, &format!("{prompt}yes (scripted)"));
            return Ok(true);
        }
        let answer = self.answer(&prompt)?;
        Ok(answer.is_some_and(|typed| field::yes_or_no(&typed) == Some(true)))
    }

    /// A line that is kept out of the history, or none if the user backs out.
    pub(crate) fn answer(&mut self, prompt: &str) -> Result<Option<String>> {
        let editor = match self {
            Self::Terminal(editor) => editor,
            Self::Script => return read_script(prompt),
            Self::Unattended => return Ok(None),
        };
        match editor.readline(&show::clean(prompt)) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted | ReadlineError::Eof) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }
}

/// The next line of a script. It is echoed after `prompt`, as if it had been typed.
fn read_script(prompt: &str) -> Result<Option<String>> {
    let Some(line) = stdin().lines().next().transpose()? else { return Ok(None) };
    let line = line.trim_start_matches(BYTE_ORDER_MARK);
    show::styled(PLAIN, format!("{prompt}{line}").trim_end());
    Ok(Some(line.to_owned()))
}

fn history_file() -> PathBuf {
    xtask::cargo::root().join("target/explore-history")
}

impl rustyline::completion::Completer for Completer {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.complete(line.get(..cursor).unwrap_or(line)))
    }
}

impl Hinter for Completer {
    type Hint = String;
}

impl Highlighter for Completer {}
impl Validator for Completer {}
impl Helper for Completer {}
