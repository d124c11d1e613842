//! Running a program with given text as its input, for tests.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use anyhow::Result;

/// A program that has run to its end.
#[derive(Debug)]
pub struct Finished {
    /// Whether its exit code was 0.
    pub succeeded: bool,
    /// All that it printed on stdout.
    pub stdout: String,
    /// All that it printed on stderr.
    pub stderr: String,
}

/// Runs `command` to its end, with `input` on its stdin.
pub fn run(command: &mut Command, input: &str) -> Result<Finished> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    if let Some(mut stdin) = child.stdin.take() {
        // It may exit before it has read all.
        let _ = stdin.write_all(input.as_bytes());
    }
    let output = child.wait_with_output()?;
    Ok(Finished {
        succeeded: output.status.success(),
        stdout: String::from_utf8(output.stdout)?,
        stderr: String::from_utf8(output.stderr)?,
    })
}
