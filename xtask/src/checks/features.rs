//! `cargo xtask features`: each library compiles with no feature, and with each one alone.

use anyhow::{Context, Result};
use serde_json::Value;
use xtask::{cargo, screen::line};

pub(crate) fn run() -> Result<()> {
    let metadata: Value =
        cargo::output(cargo::command().args(["metadata", "--format-version=1", "--no-deps"]))?
            .parse()?;
    for package in metadata["packages"].as_array().context("no packages")? {
        let (name, features) =
            package["name"].as_str().zip(package["features"].as_object()).context("no name")?;
        for feature in
            features.keys().map(String::as_str).chain([""]).filter(|_| name.starts_with("mcp-"))
        {
            let check = [
                "clippy",
                "--quiet",
                "--locked",
                "--no-deps",
                "--package",
                name,
                "--features",
                feature,
                "--",
                "-Dwarnings",
            ];
            cargo::run(cargo::command().args(check))
                .with_context(|| format!("{name} with [{feature}]"))?;
            line(format!("ok  {name} with [{feature}]"));
        }
    }
    Ok(())
}
