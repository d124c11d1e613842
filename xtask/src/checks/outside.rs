//! `cargo xtask outside`: the project as a builder meets it, in a scratch copy.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use xtask::{cargo, screen::line};

use super::toolchains;

const PRIMITIVES: [&str; 3] = ["mcp-tools", "mcp-resources", "mcp-prompts"];

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let copy = scratch.path().join("reservo");
    copy_the_tree(&copy)?;
    new_primitives_pass_and_touch_nothing(&copy)?;
    a_crate_outside_serves_an_official_client(&copy, &scratch.path().join("outside"))?;
    each_primitive_stands_alone(&copy, &scratch.path().join("aside"))
}

/// Every file that git has or would take, as one commit.
fn copy_the_tree(copy: &Path) -> Result<()> {
    let listed =
        git(&cargo::root(), &["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
    for path in listed.split_terminator('\0').filter(|path| cargo::root().join(path).is_file()) {
        fs::create_dir_all(copy.join(path).parent().unwrap_or(copy))?;
        fs::copy(cargo::root().join(path), copy.join(path))?;
    }
    git(copy, &["init", "--quiet"])?;
    git(copy, &["add", "--all"])?;
    git(
        copy,
        &[
            "-c",
            "user.name=check",
            "-c",
            "user.email=check@example.com",
            "commit",
            "--quiet",
            "--no-gpg-sign",
            "-m",
            "Copy",
        ],
    )
    .map(drop)
}

fn new_primitives_pass_and_touch_nothing(copy: &Path) -> Result<()> {
    // The last name would collide with a type that the code uses.
    let made = [("style-guides", "user"), ("memory", "model"), ("contexts", "application")];
    for (name, decider) in made {
        let mut xtask = Command::new(std::env::current_exe()?);
        cargo::run(xtask.env("CARGO_MANIFEST_DIR", copy.join("xtask")).args([
            "new-primitive",
            name,
            "--decider",
            decider,
        ]))?;
    }
    let packages = made.map(|(name, _)| format!("--package=mcp-{name}"));
    cargo::run(cargo_in(copy).args(["test", "--quiet"]).args(&packages))?;
    cargo::run(cargo_in(copy).args(["fmt", "--check"]).args(&packages))?;
    let changed = git(copy, &["diff", "--name-only"])?;
    ensure!(changed.trim() == "Cargo.lock", "new-primitive changed: {changed}");
    git(copy, &["clean", "-dfq"])?;
    line("ok  generated primitives pass their tests, and no crate was touched");
    Ok(())
}

fn a_crate_outside_serves_an_official_client(copy: &Path, outside: &Path) -> Result<()> {
    let readme = fs::read_to_string(copy.join("mcp-tools/README.md"))?;
    let server = readme
        .split("```rust,no_run\n")
        .nth(1)
        .and_then(|it| it.split("```").next())
        .context("the README has no server")?;
    let manifest = readme
        .split("```toml\n")
        .nth(1)
        .and_then(|it| it.split("```").next())
        .context("the README has no manifest")?;
    let manifest = manifest.replace("URL", &format!("file://{}", copy.display()));
    fs::create_dir_all(outside.join("src"))?;
    fs::write(outside.join("src/main.rs"), server)?;
    fs::write(
        outside.join("Cargo.toml"),
        format!("[package]\nname = \"outside\"\nedition = \"2024\"\n\n{manifest}"),
    )?;
    cargo::run(cargo_in(outside).args(["build", "--quiet"]))?;

    let client = cargo::root().join("checks/interop/python/count_words.py");
    cargo::run(
        Command::new(toolchains::python()?)
            .arg(client)
            .arg(cargo::root().join("target/outside/debug/outside")),
    )?;
    line(format!(
        "ok  a server of {} lines, on our crates by git URL, serves the Python client",
        server.lines().count()
    ));
    Ok(())
}

/// The other two are taken out of the copy, with everything that is built on all three.
fn each_primitive_stands_alone(copy: &Path, aside: &Path) -> Result<()> {
    let manifest = fs::read_to_string(copy.join("Cargo.toml"))?;
    let shared =
        &manifest[manifest.find("[workspace.package]").context("no [workspace.package]")?..];
    fs::create_dir(aside)?;
    PRIMITIVES.iter().try_for_each(|name| fs::rename(copy.join(name), aside.join(name)))?;
    for name in PRIMITIVES {
        fs::rename(aside.join(name), copy.join(name))?;
        fs::write(
            copy.join("Cargo.toml"),
            format!("[workspace]\nresolver = \"3\"\nmembers = [\"{name}\"]\n\n{shared}"),
        )?;
        cargo::run(cargo_in(copy).args(["test", "--quiet", "--package", name]))?;
        fs::rename(copy.join(name), aside.join(name))?;
        line(format!("ok  {name} builds and passes its tests without the other two"));
    }
    Ok(())
}

fn cargo_in(folder: &Path) -> Command {
    let mut cargo = cargo::command();
    cargo
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", cargo::root().join("target/outside"))
        .env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new("git")
        .current_dir(folder)
        .args(arguments)
        .output()
        .context("cannot run git")?;
    ensure!(
        output.status.success(),
        "git {}: {}",
        arguments.join(" "),
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
