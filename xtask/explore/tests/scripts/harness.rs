//! Running `explore`, and reading the docs that show it.

use std::process::Command;

use xtask::piped::{self, Finished};

pub(crate) const EXPLORE: &str = env!("CARGO_BIN_EXE_explore");
/// The crate that the reader of `docs/extending.md` generates.
pub(crate) const GENERATED_CRATE: &str = "mcp-style-guides";

pub(crate) fn command() -> Command {
    let mut command = Command::new(EXPLORE);
    command.env("TZ", "UTC0").env_remove("CLICOLOR_FORCE");
    command.env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
    command
}

pub(crate) fn explore(arguments: &[&str], script: &str, zone: &str) -> Finished {
    piped::run(command().args(arguments).env("TZ", zone), script).unwrap()
}

/// The language and the text of each code block.
pub(crate) fn code_blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = markdown.split("```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap())
}

/// A transcript starts with `$ cargo xtask explore`. What follows a `> ` was typed.
pub(crate) fn replay(mut explore: Command, transcript: &str) {
    let (command, expected) = transcript.split_once('\n').unwrap();
    let arguments = command.strip_prefix("$ cargo xtask explore").unwrap();
    let mut script = String::new();
    for line in expected.lines() {
        if let Some((_, typed)) = line.split_once("> ") {
            script += &format!("{typed}\n");
        }
    }
    let run = piped::run(explore.args(arguments.split_whitespace()), &script).unwrap();
    assert_eq!(run.stdout, expected, "{}", run.stderr);
}
