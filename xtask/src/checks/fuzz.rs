//! `cargo xtask fuzz`: each target of `checks/fuzz`, from its seeds and what earlier runs have found.

use std::{collections::BTreeMap, fs};

use anyhow::{Context, Result, ensure};
use xtask::{cargo, screen::line};

pub(crate) fn run(only: Option<&str>, seconds: u32) -> Result<()> {
    let seeds = fs::read_to_string(cargo::root().join("checks/fuzz/seeds.json"))?;
    let seeds: BTreeMap<String, Vec<String>> = serde_json::from_str(&seeds)?;
    let names = seeds.keys().map(String::as_str).collect::<Vec<_>>();
    ensure!(only.is_none_or(|it| names.contains(&it)), "the targets are: {}", names.join(", "));
    for (target, seeds) in seeds.iter().filter(|(name, _)| only.is_none_or(|it| it == *name)) {
        let corpus = cargo::root().join("target/fuzz/corpus").join(target);
        fs::create_dir_all(&corpus)?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(corpus.join(format!("seed-{number}")), seed)?;
        }
        // The code has no `unsafe` for a sanitizer to watch, and without one a stable compiler will do.
        let mut fuzz = cargo::command();
        fuzz.args([
            "fuzz",
            "run",
            "--fuzz-dir=checks/fuzz",
            "--target-dir=target/fuzz",
            "--sanitizer=none",
            "--codegen-units=16",
            target,
        ]);
        fuzz.arg(corpus)
            .args(["--", "-timeout=10", "-verbosity=0", "-print_final_stats=1"])
            .arg(format!("-max_total_time={seconds}"));
        cargo::run(&mut fuzz).context("fuzzing failed, or needs `cargo install cargo-fuzz`")?;
        line(format!("ok  {target}"));
    }
    Ok(())
}
