//! `cargo xtask bench`. `docs/performance.md` explains the method.

mod bookings;
mod calls;
mod chart;
mod growth;
mod measure;
mod rivals;

use anyhow::{Result, bail, ensure};

use self::rivals::Programs;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [reservo, rmcp, python, script, chart, parts @ ..] = &arguments[..] else {
        bail!("run `cargo xtask bench`")
    };
    let programs = Programs::new(reservo, rmcp, python, script)?;
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);

    let mut missed = Vec::new();
    if wants("calls") {
        let outcome = calls::run(&programs)?;
        std::fs::write(chart, chart::draw(&outcome.bars))?;
        missed = outcome.missed;
    }
    if wants("bookings") {
        bookings::run(&programs)?;
    }
    if wants("growth") {
        growth::run(&programs)?;
    }
    ensure!(missed.is_empty(), "targets were missed: {}", missed.join("; "));
    Ok(())
}
