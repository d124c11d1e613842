//! `cargo xtask hot-code`: lists the functions that a start and a call run, for `reservo-server/build.rs`.

use std::{
    collections::{BTreeSet, HashMap},
    fs,
    path::Path,
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result};
use mcp_host::{Host, Implementation};
use mcp_protocol::Revision;
use serde_json::json;
use xtask::{cargo, screen::line};

pub(crate) async fn run() -> Result<()> {
    let (reservo, folder) =
        (cargo::build(&["--release", "--package=reservo-server"])?, tempfile::tempdir()?);
    let aliases = aliases(&reservo)?;
    let mut patterns = BTreeSet::new();
    for revision in Revision::ALL {
        let profile = folder.path().join("profile");
        let mut traced = Command::new("valgrind");
        traced.args(["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"]);
        traced.arg(format!("--callgrind-out-file={}", profile.display())).arg(&reservo);
        traced.env("RESERVO_DB", folder.path().join("reservo.db"));
        converse(traced, *revision).await.context("cannot run reservo under valgrind")?;
        let ran = fs::read_to_string(profile)?;
        let names = ran.lines().filter_map(|line| line.strip_prefix("fn=")?.split('\'').next());
        patterns
            .extend(names.filter_map(|name| aliases.get(name)).flatten().map(|name| pattern(name)));
    }

    let list: String = patterns.iter().map(|pattern| format!("*(.text*.{pattern})\n")).collect();
    let script = format!(
        "/* Written by `cargo xtask hot-code`. build.rs says why. */\nSECTIONS {{ .text.hot : {{\n{list}}} }} INSERT BEFORE .text;\n"
    );
    fs::write(cargo::root().join("reservo-server/hot-code.ld"), script)?;
    line(format!("Listed {} functions.", patterns.len()));
    Ok(())
}

/// What every host does, and then some calls at once.
async fn converse(server: Command, revision: Revision) -> Result<()> {
    let host = Host::builder(Implementation::new("hot-code", "0"))
        .answers(mcp_host::User)
        .revision(revision)
        .spawn(server)
        .await?;
    let seats = host.seats();
    seats.model.tools().await?;
    seats.application.resources().await?;
    seats.user.prompts().await?;
    let mut calls = tokio::task::JoinSet::new();
    for halves in 1..=500 {
        let (model, hours) = (seats.model.clone(), f64::from(halves % 16 + 1) / 2.0);
        let hours = if hours.fract() == 0.0 { json!(hours as u8) } else { json!(hours) };
        calls.spawn(async move {
            model
                .call_tool("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": hours }))
                .await
        });
    }
    calls.join_all().await.into_iter().try_for_each(|it| it.map(drop))?;
    // An idle server runs some code too.
    tokio::time::sleep(Duration::from_millis(600)).await;
    Ok(host.close().await?)
}

/// For each function of the program, all its names: the compiler merges those that are alike.
fn aliases(program: &Path) -> Result<HashMap<String, Vec<String>>> {
    let symbols = cargo::output(Command::new("nm").arg(program))?;
    let mut by_address = HashMap::<&str, Vec<String>>::new();
    for symbol in symbols.lines() {
        if let [address, "t" | "T" | "W", name] = symbol.split(' ').collect::<Vec<_>>()[..] {
            by_address.entry(address).or_default().push(name.to_owned());
        }
    }
    Ok(by_address
        .values()
        .flat_map(|names| names.iter().map(|name| (name.clone(), names.clone())))
        .collect())
}

/// `name` without the hashes that differ from one build to the next.
fn pattern(name: &str) -> String {
    let name = name.split(".llvm.").next().unwrap_or(name);
    match name.rsplit_once("17h") {
        Some((path, _hash)) if name.starts_with("_ZN") => format!("{path}17h*"),
        _ => format!("{name}*"),
    }
}
