//! `cargo xtask conformance`: the official suite against `conformance-server`.
//!
//! It is stricter than the suite's own exit code: a warning is a failure, and some scenarios that
//! the suite does not score must pass too.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xtask::{
    cargo::{self, Listening},
    screen::line,
};

use super::toolchains;

/// The suite skips a tenth scenario of tasks, `tasks-status-notifications`.
const EXTENSION_SCENARIOS: [&str; 12] = [
    "sep-2640-skills-enumeration",
    "sep-2640-skills-manifest",
    "sep-2640-skills-directory",
    "tasks-lifecycle",
    "tasks-capability-negotiation",
    "tasks-wire-fields",
    "tasks-request-state-removal",
    "tasks-mrtr-input",
    "tasks-request-headers",
    "tasks-dispatch-and-envelope",
    "tasks-required-task-error",
    "tasks-mrtr-composition",
];

/// Each revision that has requirements, with the unscored scenarios that must pass on it as well.
const REVISIONS: [(&str, &[&str]); 2] = [
    ("2025-11-25", &["server-session-lifecycle", "json-schema-2020-12"]),
    (
        "2026-07-28",
        &["json-schema-2020-12", "http-header-validation", "http-custom-header-server-validation"],
    ),
];

pub(crate) fn run() -> Result<()> {
    let folder = cargo::root().join("checks/conformance");
    toolchains::npm_install(&folder)?;
    let program = cargo::build(&["--package", "conformance-server"])?;
    let suite = Suite {
        package: folder.join("node_modules/@modelcontextprotocol/conformance"),
        server: Listening::start(Command::new(program).arg("127.0.0.1:0"))?,
    };

    let mut all_passed = true;
    for (revision, unscored) in REVISIONS {
        let results = suite.run("--requirements", revision)?;
        let required = suite.required_scenarios(revision)?;
        let passed = required.iter().filter(|scenario| results.passes(scenario)).count();
        line(format!("{revision}: {passed} of {} required scenarios pass", required.len()));
        all_passed &= results.suite_succeeded && passed == required.len();
        for scenario in unscored {
            all_passed &= results.report(revision, scenario);
        }
    }
    for scenario in EXTENSION_SCENARIOS {
        let results = suite.run("--scenario", scenario)?;
        all_passed &= results.report("extension", scenario) && results.suite_succeeded;
    }
    ensure!(all_passed, "the suite did not pass; its output is in target/conformance");
    Ok(())
}

/// The installed suite, and the server that it tests.
struct Suite {
    package: PathBuf,
    server: Listening,
}

impl Suite {
    /// Runs the part that `flag` and `part` select, with a fresh folder for its output.
    fn run(&self, flag: &str, part: &str) -> Result<Results> {
        let folder = cargo::root().join("target/conformance").join(part);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let log = File::create(folder.join("suite.log"))?;

        let mut node = Command::new("node");
        node.arg(self.package.join("dist/index.js"));
        node.args(["server", "--url", self.server.url(), flag, part]);
        node.arg("--output-dir").arg(&folder);
        node.stdout(log.try_clone()?).stderr(log);
        let status = node.status()?;
        Ok(Results { folder, suite_succeeded: status.success() })
    }

    /// The list under `server:` in the revision's requirements.
    fn required_scenarios(&self, revision: &str) -> Result<Vec<String>> {
        let file = self.package.join(format!("requirements/{revision}.yaml"));
        let text = fs::read_to_string(&file)?;
        let names: Vec<String> = text
            .lines()
            .skip_while(|line| *line != "server:")
            .skip(1)
            .take_while(|line| line.starts_with(' '))
            .filter_map(|line| line.trim().strip_prefix("- "))
            .map(str::to_owned)
            .collect();
        ensure!(!names.is_empty(), "{} lists no scenarios", file.display());
        Ok(names)
    }
}

/// The output of one run of the suite.
struct Results {
    folder: PathBuf,
    /// What the suite's own exit code says.
    suite_succeeded: bool,
}

impl Results {
    /// Like [`Self::passes`], and prints the verdict under `heading`.
    fn report(&self, heading: &str, scenario: &str) -> bool {
        let passed = self.passes(scenario);
        let verdict = if passed { "passes" } else { "FAILS" };
        line(format!("{heading}: {scenario} {verdict}"));
        passed
    }

    /// Whether the scenario ran, checked something, and had no failure or warning. Prints those.
    fn passes(&self, scenario: &str) -> bool {
        let checks = match self.checks(scenario) {
            Ok(checks) => checks,
            Err(error) => {
                line(format!("{scenario}: {error:#}"));
                return false;
            }
        };
        let mut is_clean = true;
        for check in &checks {
            if check["status"] == "FAILURE" || check["status"] == "WARNING" {
                line(format!("{scenario}: {} {}", check["id"], check["errorMessage"]));
                is_clean = false;
            }
        }
        is_clean && checks.iter().any(|check| check["status"] == "SUCCESS")
    }

    fn checks(&self, scenario: &str) -> Result<Vec<Value>> {
        let folder = fs::read_dir(&self.folder)?
            .flatten()
            .find(|entry| is_folder_of(scenario, &entry.file_name().to_string_lossy()))
            .context("it did not run")?;
        let json = fs::read(folder.path().join("checks.json"))?;
        Ok(serde_json::from_slice(&json)?)
    }
}

/// A scenario's folder has its name and then a date.
fn is_folder_of(scenario: &str, folder_name: &str) -> bool {
    let date = folder_name.strip_prefix(&format!("server-{scenario}-"));
    date.is_some_and(|date| date.starts_with(|c: char| c.is_ascii_digit()))
}
