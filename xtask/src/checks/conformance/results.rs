//! Reading what the suite has found.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xtask::screen::line;

/// The output of one run of the suite.
pub(super) struct Results {
    pub(super) folder: PathBuf,
    /// What the name of each scenario's folder begins with.
    pub(super) prefix: &'static str,
    /// What the suite's own exit code says.
    pub(super) suite_succeeded: bool,
}

impl Results {
    /// Like [`Self::passes`], and prints the verdict under `heading`.
    pub(super) fn report(&self, heading: &str, scenario: &str) -> bool {
        let passed = self.passes(scenario);
        let verdict = if passed { "passes" } else { "FAILS" };
        line(format!("{heading}: {scenario} {verdict}"));
        passed
    }

    /// Whether the scenario ran, checked something, and had no failure or warning. Prints those.
    pub(super) fn passes(&self, scenario: &str) -> bool {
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
        // A name such as `auth/basic-cimd` makes a folder within a folder.
        let (group, name) = scenario.rsplit_once('/').unwrap_or(("", scenario));
        let name = format!("{}{name}", self.prefix);
        let folder = fs::read_dir(self.folder.join(group))?
            .flatten()
            .find(|entry| is_folder_of(&name, &entry.file_name().to_string_lossy()))
            .context("it did not run")?;
        let json = fs::read(folder.path().join("checks.json"))?;
        Ok(serde_json::from_slice(&json)?)
    }
}

/// A scenario's folder has its name and then a date.
fn is_folder_of(scenario: &str, folder_name: &str) -> bool {
    let date = folder_name.strip_prefix(&format!("{scenario}-"));
    date.is_some_and(|date| date.starts_with(|c: char| c.is_ascii_digit()))
}
