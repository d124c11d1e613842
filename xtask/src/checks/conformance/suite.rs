//! Running the installed suite.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use xtask::cargo::{self, Listening};

use super::results::Results;
use crate::checks::toolchains;

const FOLDER: &str = "checks/conformance";

/// What of ours the suite tests.
pub(super) enum Role {
    Server(Listening),
    /// The program, which the suite starts for each scenario.
    Host(PathBuf),
}

pub(super) struct Suite {
    package: PathBuf,
    role: Role,
}

impl Suite {
    pub(super) fn install() -> Result<()> {
        toolchains::npm_install(&cargo::root().join(FOLDER))
    }

    pub(super) fn testing(role: Role) -> Self {
        let package =
            cargo::root().join(FOLDER).join("node_modules/@modelcontextprotocol/conformance");
        Self { package, role }
    }

    /// In the suite's words.
    pub(super) fn role_name(&self) -> &'static str {
        match self.role {
            Role::Server(_) => "server",
            Role::Host(_) => "client",
        }
    }

    /// Runs the part that `flag` and `part` select, with a fresh folder for its output.
    pub(super) fn run(&self, flag: &str, part: &str) -> Result<Results> {
        let folder = cargo::root().join("target/conformance").join(self.role_name()).join(part);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let log = File::create(folder.join("suite.log"))?;

        let mut node = Command::new("node");
        node.arg(self.package.join("dist/index.js")).arg(self.role_name());
        let prefix = match &self.role {
            Role::Server(server) => {
                node.args(["--url", server.url()]);
                "server-"
            }
            Role::Host(program) => {
                // The suite hands the command to a shell, where a path with a space would split.
                node.current_dir(program.parent().context("the program has no folder")?);
                let name = program.file_name().context("the program has no name")?;
                node.arg("--command").arg(PathBuf::from(".").join(name));
                ""
            }
        };
        node.args([flag, part]).arg("--output-dir").arg(&folder);
        node.stdout(log.try_clone()?).stderr(log);
        let status = node.status()?;
        Ok(Results { folder, prefix, suite_succeeded: status.success() })
    }

    /// The list for this role in the revision's requirements.
    pub(super) fn required_scenarios(&self, revision: &str) -> Result<Vec<String>> {
        let file = self.package.join(format!("requirements/{revision}.yaml"));
        let text = fs::read_to_string(&file)?;
        let heading = format!("{}:", self.role_name());
        let names: Vec<String> = text
            .lines()
            .skip_while(|line| *line != heading)
            .skip(1)
            .take_while(|line| line.starts_with(' '))
            .filter_map(|line| line.trim().strip_prefix("- "))
            .map(str::to_owned)
            .collect();
        ensure!(!names.is_empty(), "{} lists no scenarios", file.display());
        Ok(names)
    }
}
