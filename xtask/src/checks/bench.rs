//! `cargo xtask bench` and `cargo xtask stress`: building what `checks/bench` runs, and running it.

use std::{path::PathBuf, process::Command};

use anyhow::Result;
use xtask::{cargo, screen::line};

use super::toolchains;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Part {
    /// A quote on each server, against the targets
    Calls,
    /// Durable bookings a second
    Bookings,
    /// Many entries, and large results
    Growth,
}

pub(crate) fn bench(part: Option<Part>) -> Result<()> {
    let (root, python) = (cargo::root(), toolchains::python()?);
    let rmcp = cargo::build(&[
        "--locked",
        "--release",
        "--manifest-path=checks/bench/rmcp/Cargo.toml",
        "--target-dir=target/peers",
    ])?;
    let chart = root.join("target/performance.svg");
    let mut bench = Command::new(program("bench", "--profile=release")?);
    bench
        .arg(reservo()?)
        .args(rmcp.parent())
        .arg(python)
        .arg(root.join("checks/bench/python/quotes.py"))
        .arg(&chart);
    bench.args(
        part.and_then(|it| clap::ValueEnum::to_possible_value(&it))
            .map(|it| it.get_name().to_owned()),
    );
    cargo::run(&mut bench)?;
    if matches!(part, None | Some(Part::Calls)) {
        line(format!("The chart is in {}.", chart.display()));
    }
    Ok(())
}

pub(crate) fn stress() -> Result<()> {
    cargo::run(Command::new(program("stress", "--profile=dev")?).arg(reservo()?))
}

/// By itself, as it is shipped: built with other packages, it would get their features too.
fn reservo() -> Result<PathBuf> {
    cargo::build(&["--locked", "--release", "--package=reservo-server"])
}

fn program(name: &str, profile: &str) -> Result<PathBuf> {
    Ok(cargo::build(&["--locked", profile, "--package=bench"])?.with_file_name(name))
}
