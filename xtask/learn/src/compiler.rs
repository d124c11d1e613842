//! Compiling one exercise.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::channel,
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use serde::Deserialize;

/// A build that takes this long has more to compile than the exercise.
const SLOW: Duration = Duration::from_secs(6);

/// The errors and warnings are as cargo would print them.
pub(crate) enum Build {
    Compiled { program: PathBuf, warnings: String },
    Failed { errors: Vec<String> },
}

/// A line of cargo's JSON.
#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
    #[serde(rename = "message")]
    diagnostic: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

pub(crate) fn build(folder: &Path, program: &str, when_slow: fn()) -> Result<Build> {
    let mut cargo = launcher::cargo();
    cargo.current_dir(folder);
    // With `--workspace`, all tracks get the same features, and so share their libraries.
    cargo.args(["build", "--quiet", "--workspace", "--bin", program]);
    cargo.arg("--message-format=json-diagnostic-rendered-ansi");
    let (sender, finished) = channel();
    thread::spawn(move || sender.send(cargo.output()));
    let output = finished.recv_timeout(SLOW).or_else(|_| {
        when_slow();
        finished.recv()
    });
    let output = output?.context("cannot run cargo")?;

    let mut program = None;
    let mut errors = Vec::new();
    let mut warnings = String::new();
    for line in String::from_utf8_lossy(&output.stdout).lines() {
        let Ok(message) = serde_json::from_str::<Message>(line) else { continue };
        match message.diagnostic {
            Some(Diagnostic { level, rendered }) if level == "error" => errors.push(rendered),
            Some(Diagnostic { level, rendered }) if level == "warning" => warnings += &rendered,
            _ => program = program.or(message.executable),
        }
    }
    match program {
        Some(program) if output.status.success() => Ok(Build::Compiled { program, warnings }),
        // Of a broken manifest or a failed download, cargo speaks itself.
        _ if errors.is_empty() => {
            Ok(Build::Failed { errors: vec![String::from_utf8_lossy(&output.stderr).into_owned()] })
        }
        _ => Ok(Build::Failed { errors }),
    }
}
