//! `cargo xtask conformance`: the official suite against `conformance-server`.
//!
//! It is stricter than the suite's own exit code: a warning fails too, and so does a scenario that we claim
//! and the suite does not score.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::toolchains;
use xtask::{
    cargo::{self, Listening},
    screen::line,
};

const SKILLS: [&str; 3] =
    ["sep-2640-skills-enumeration", "sep-2640-skills-manifest", "sep-2640-skills-directory"];

/// Each revision that has requirements, with the unscored scenarios that must pass on it as well.
const CLAIMS: [(&str, &[&str]); 2] = [
    ("2025-11-25", &["server-session-lifecycle", "json-schema-2020-12"]),
    (
        "2026-07-28",
        &["json-schema-2020-12", "http-header-validation", "http-custom-header-server-validation"],
    ),
];

pub(crate) fn run() -> Result<()> {
    let folder = cargo::root().join("checks/conformance");
    toolchains::npm_install(&folder)?;
    let suite = folder.join("node_modules/@modelcontextprotocol/conformance");
    let server = Listening::start(
        Command::new(cargo::build(&["--package", "conformance-server"])?).arg("127.0.0.1:0"),
    )?;
    // Runs part of the suite into a fresh folder, and says whether the suite itself was content.
    let run = |name: &str, part: &[&str]| -> Result<(PathBuf, bool)> {
        let results = cargo::root().join("target/conformance").join(name);
        let _ = fs::remove_dir_all(&results);
        fs::create_dir_all(&results)?;
        let (log, mut node) = (File::create(results.join("suite.log"))?, Command::new("node"));
        node.arg(suite.join("dist/index.js")).args(["server", "--url", server.url()]).args(part);
        let status =
            node.arg("--output-dir").arg(&results).stdout(log.try_clone()?).stderr(log).status()?;
        Ok((results, status.success()))
    };
    let claim = |results: &Path, revision: &str, scenario: &str| {
        let passed = passes(results, scenario);
        line(format!("{revision}: {scenario} {}", if passed { "passes" } else { "FAILS" }));
        passed
    };

    let mut all_passed = true;
    for (revision, unscored) in CLAIMS {
        let (results, content) = run(revision, &["--requirements", revision])?;
        let required = required(&suite.join(format!("requirements/{revision}.yaml")))?;
        let passed = required.iter().filter(|scenario| passes(&results, scenario)).count();
        line(format!("{revision}: {passed} of {} required scenarios pass", required.len()));
        all_passed &= content && passed == required.len();
        unscored.iter().for_each(|scenario| all_passed &= claim(&results, revision, scenario));
    }
    for scenario in SKILLS {
        let (results, content) = run(scenario, &["--scenario", scenario])?;
        all_passed &= claim(&results, "extension", scenario) && content;
    }
    ensure!(all_passed, "the suite did not pass; its output is in target/conformance");
    Ok(())
}

/// The list under `server:`.
fn required(file: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(file)?;
    let section = text
        .lines()
        .skip_while(|line| *line != "server:")
        .skip(1)
        .take_while(|line| line.starts_with(' '));
    let names: Vec<String> =
        section.filter_map(|line| line.trim().strip_prefix("- ")).map(str::to_owned).collect();
    ensure!(!names.is_empty(), "{} lists no scenarios", file.display());
    Ok(names)
}

/// Whether the scenario ran, checked something, and had no complaint. Complaints are printed.
fn passes(results: &Path, scenario: &str) -> bool {
    let checks = checks(results, scenario).unwrap_or_else(|error| {
        line(format!("{scenario}: {error:#}"));
        Vec::new()
    });
    let complaints: Vec<&Value> =
        checks.iter().filter(|it| it["status"] == "FAILURE" || it["status"] == "WARNING").collect();
    complaints
        .iter()
        .for_each(|check| line(format!("{scenario}: {} {}", check["id"], check["errorMessage"])));
    complaints.is_empty() && checks.iter().any(|check| check["status"] == "SUCCESS")
}

fn checks(results: &Path, scenario: &str) -> Result<Vec<Value>> {
    // A scenario's folder is its name and then a date.
    let prefix = format!("server-{scenario}-");
    let is_its = |name: &str| {
        name.strip_prefix(&prefix)
            .is_some_and(|date| date.starts_with(|c: char| c.is_ascii_digit()))
    };
    let folder =
        fs::read_dir(results)?.flatten().find(|entry| is_its(&entry.file_name().to_string_lossy()));
    Ok(serde_json::from_slice(&fs::read(
        folder.context("it did not run")?.path().join("checks.json"),
    )?)?)
}
