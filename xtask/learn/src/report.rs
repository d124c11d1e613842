//! What the learner reads: verdicts, hints and questions.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use xtask::screen::{BOLD, DIM, PLAIN, line, wrapped};

use crate::{
    grader::{Failure, Verdict},
    outline::Exercise,
};

const PASSED: Style = AnsiColor::Green.on_default().bold();
const FAILED: Style = AnsiColor::Red.on_default().bold();

/// How much of a program's answer a verdict quotes.
const MAX_QUOTED_CHARACTERS: usize = 500;
/// How much of its stderr.
const MAX_QUOTED_LINES: usize = 10;

const ABOUT_STDOUT: &str = "A server's stdout belongs to the protocol. Our crates move what a \
    handler prints there to stderr. Most libraries do not, so use `eprintln!` in a server.";

pub(crate) fn slow_build() {
    wrapped("", DIM, "Still compiling. The libraries take about a minute, the first time only.");
}

pub(crate) fn diagnostics(text: &str) {
    if !text.is_empty() {
        line(format!("\n{}", text.trim_end()));
    }
}

/// Shows the first error alone, since the others often follow from it.
pub(crate) fn does_not_compile(exercise: &Exercise, errors: &[String]) {
    if let [first, others @ ..] = errors {
        diagnostics(first);
        if !others.is_empty() {
            line(format!("{DIM}That is the first of {} errors.{DIM:#}", errors.len()));
        }
    }
    line(format!("\n{FAILED}Not yet:{FAILED:#} {} does not compile.", exercise.name));
}

pub(crate) fn verdict(exercise: &Exercise, verdict: &Verdict, seed: u32) {
    line("");
    let has_printed = !verdict.stderr.trim().is_empty();
    if has_printed {
        stderr(&verdict.stderr);
    }
    let Some((revision, failure)) = &verdict.failure else {
        line(format!("{PASSED}Passed:{PASSED:#} {}, in both eras.", exercise.name));
        wrapped("  ", PLAIN, &exercise.takeaway);
        if has_printed {
            wrapped("  ", DIM, ABOUT_STDOUT);
        }
        return;
    };
    let setting = format!("{DIM}(revision {revision}, --seed {seed}){DIM:#}");
    line(format!("{FAILED}Not yet:{FAILED:#} {} {setting}", exercise.name));
    explain(failure);
}

fn explain(failure: &Failure) {
    let mut came: String = failure.came.chars().take(MAX_QUOTED_CHARACTERS).collect();
    if came.len() < failure.came.len() {
        came.push('…');
    }
    wrapped("  When      ", PLAIN, &failure.when);
    wrapped("  Expected  ", PLAIN, &failure.expected);
    wrapped("  Came      ", PLAIN, &came);
    wrapped("  Why       ", BOLD, &failure.why);
}

fn stderr(text: &str) {
    wrapped("", DIM, "Your program printed this on stderr, or with `println!` in a handler:");
    let lines: Vec<&str> = text.trim().lines().collect();
    for printed in &lines[lines.len().saturating_sub(MAX_QUOTED_LINES)..] {
        line(format!("  | {printed}"));
    }
    line("");
}

pub(crate) fn hint(exercise: &Exercise) {
    line(format!("{BOLD}A hint for {}{BOLD:#}", exercise.name));
    wrapped("  ", PLAIN, &exercise.hint);
}

pub(crate) fn list_entry(exercise: &Exercise, has_passed: bool, is_current: bool) {
    let (style, status) = match (has_passed, is_current) {
        (true, _) => (PASSED, "passed"),
        (false, true) => (BOLD, "next"),
        (false, false) => (PLAIN, ""),
    };
    line(format!("  {style}{status:6}{style:#}  {:18} {}", exercise.name, exercise.title));
}

/// The course has a new version of `file`, and the learner's copy at `shown` holds their work.
pub(crate) fn kept(shown: &str, file: &Path) {
    let new = Path::new("course/exercises").join(file);
    eprintln!("note: {} has changed. Your {shown} is kept as it is.", new.display());
}

/// Asks `question`. Anything but a yes is a no.
pub(crate) fn confirm(question: &str, read_line: impl FnOnce() -> Option<String>) -> bool {
    line(format!("{question} [y/N]"));
    let Some(answer) = read_line() else {
        line("There is nobody to answer. `reset --yes` does not ask.");
        return false;
    };
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}
