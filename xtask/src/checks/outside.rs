//! `cargo xtask outside`: building on the project as a stranger would, in a scratch copy.

mod hidden;

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use xtask::{cargo, piped, screen::line};

use super::toolchains;

const PRIMITIVES: [&str; 3] = ["mcp-tools", "mcp-resources", "mcp-prompts"];
const EXTENSIONS: [&str; 2] = ["mcp-tasks", "mcp-apps"];

pub(crate) fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let copy = scratch.path().join("reservo");
    copy_the_tree(&copy)?;
    new_primitives_pass_and_touch_nothing(&copy)?;
    a_crate_outside_serves_an_official_client(&copy, &scratch.path().join("outside"))?;
    extensions_need_only_the_documented_api(&copy, scratch.path())?;
    each_primitive_stands_alone(&copy, &scratch.path().join("aside"))
}

/// Copies every file that git does not ignore, and commits them in a new repository.
fn copy_the_tree(copy: &Path) -> Result<()> {
    let root = cargo::root();
    let files = git(&root, &["ls-files", "-z", "--cached", "--others", "--exclude-standard"])?;
    for file in files.split_terminator('\0') {
        let source = root.join(file);
        // Git still lists a file that has been deleted since the last commit.
        if source.is_file() {
            let destination = copy.join(file);
            fs::create_dir_all(destination.parent().unwrap_or(copy))?;
            fs::copy(source, destination)?;
        }
    }
    git(copy, &["init", "--quiet"])?;
    commit_all(copy)
}

fn commit_all(repository: &Path) -> Result<()> {
    git(repository, &["config", "user.name", "check"])?;
    git(repository, &["config", "user.email", "check@example.com"])?;
    git(repository, &["add", "--all"])?;
    git(repository, &["commit", "--quiet", "--no-gpg-sign", "--message=Copy"])?;
    Ok(())
}

fn new_primitives_pass_and_touch_nothing(copy: &Path) -> Result<()> {
    // The singular of the last is `Context`, a name that the generated code already uses.
    let primitives = [("style-guides", "user"), ("memory", "model"), ("contexts", "application")];
    for (name, decider) in primitives {
        let mut xtask = Command::new(std::env::current_exe()?);
        xtask.env("CARGO_MANIFEST_DIR", copy.join("xtask"));
        xtask.args(["new-primitive", name, "--decider", decider]);
        cargo::run(&mut xtask)?;
    }
    let packages = primitives.map(|(name, _)| format!("--package=mcp-{name}"));
    cargo::run(cargo_in(copy).args(["test", "--quiet"]).args(&packages))?;
    cargo::run(cargo_in(copy).args(["fmt", "--check"]).args(&packages))?;

    let changed = git(copy, &["diff", "--name-only"])?;
    ensure!(changed.trim() == "Cargo.lock", "new-primitive changed: {changed}");
    git(copy, &["clean", "-dfq"])?;
    line("ok  generated primitives pass their tests, and no crate was touched");
    Ok(())
}

/// The crate is the one that the README of `mcp-tools` shows.
fn a_crate_outside_serves_an_official_client(copy: &Path, outside: &Path) -> Result<()> {
    let readme = fs::read_to_string(copy.join("mcp-tools/README.md"))?;
    let source = first_code_block(&readme, "rust,no_run").context("the README has no server")?;
    let dependencies = first_code_block(&readme, "toml").context("the README has no manifest")?;
    let dependencies = dependencies.replace("URL", &format!("file://{}", copy.display()));
    let manifest = format!("[package]\nname = \"outside\"\nedition = \"2024\"\n\n{dependencies}");

    fs::create_dir_all(outside.join("src"))?;
    fs::write(outside.join("src/main.rs"), source)?;
    fs::write(outside.join("Cargo.toml"), manifest)?;
    cargo::run(cargo_in(outside).args(["build", "--quiet"]))?;

    let client = cargo::root().join("checks/interop/python/count_words.py");
    let server = cargo::root().join("target/outside/debug/outside");
    cargo::run(Command::new(toolchains::python()?).arg(client).arg(server))?;
    let lines = source.lines().count();
    line(format!(
        "ok  a server of {lines} lines on our crates by git URL serves the Python client"
    ));
    Ok(())
}

fn first_code_block<'a>(markdown: &'a str, language: &str) -> Option<&'a str> {
    let (_, rest) = markdown.split_once(&format!("```{language}\n"))?;
    let (code, _) = rest.split_once("```")?;
    Some(code)
}

/// The extensions get a workspace of their own. What our docs hide is deprecated for it, and it denies using that.
fn extensions_need_only_the_documented_api(copy: &Path, scratch: &Path) -> Result<()> {
    let library = scratch.join("library");
    git(scratch, &["clone", "--quiet", &copy.to_string_lossy(), "library"])?;
    for file in git(&library, &["ls-files", "mcp-*/src/*.rs"])?.lines() {
        hidden::deprecate_in(&library.join(file)).with_context(|| format!("in {file}"))?;
    }
    commit_all(&library)?;

    let workspace = scratch.join("apart");
    fs::create_dir_all(workspace.join("extensions"))?;
    for name in EXTENSIONS {
        let folder = Path::new("extensions").join(name);
        fs::rename(library.join(&folder), workspace.join(&folder))?;
    }
    fs::write(workspace.join("Cargo.toml"), manifest_by_git_url(&library)?)?;
    // With the same versions, the outside crates that are compiled already will do.
    fs::copy(copy.join("Cargo.lock"), workspace.join("Cargo.lock"))?;

    let test = ["test", "--quiet", "--workspace", "--all-features"];
    cargo::run(cargo_in(&workspace).args(test))?;
    a_use_of_what_is_hidden_is_refused(&workspace)?;
    for name in EXTENSIONS {
        line(format!("ok  {name} passes its tests on our crates by git URL, with nothing hidden"));
    }
    Ok(())
}

/// A workspace of `extensions/*`, which has our other crates from the repository `library`.
fn manifest_by_git_url(library: &Path) -> Result<String> {
    let mut manifest = "[workspace]\nresolver = \"3\"\nmembers = [\"extensions/*\"]\n".to_owned();
    for setting in workspace_settings(library)?.lines() {
        match setting.split_once(" = { path = ") {
            Some((name, _)) if !EXTENSIONS.contains(&name) => {
                manifest += &format!("{name} = {{ git = \"file://{}\" }}\n", library.display());
            }
            _ => manifest += &format!("{setting}\n"),
        }
        if setting == "[workspace.lints.rust]" {
            manifest += "deprecated = \"deny\"\n";
        }
    }
    Ok(manifest)
}

/// The check above is worth something only if it can fail.
fn a_use_of_what_is_hidden_is_refused(workspace: &Path) -> Result<()> {
    let tests = workspace.join("extensions").join(EXTENSIONS[0]).join("tests");
    fs::write(tests.join("hidden.rs"), hidden::USES.join("\n"))?;
    let build = ["test", "--workspace", "--all-features", "--test=hidden", "--no-run"];
    let built = piped::run(cargo_in(workspace).args(build), "")?;
    let refusals = built.stderr.matches(hidden::NOTE).count();
    let is_refused = !built.succeeded && refusals == hidden::USES.len();
    ensure!(is_refused, "a use of what is hidden went unnoticed:\n{}", built.stderr);
    Ok(())
}

/// All of the workspace's manifest but its members.
fn workspace_settings(root: &Path) -> Result<String> {
    let manifest = fs::read_to_string(root.join("Cargo.toml"))?;
    let start = manifest.find("[workspace.package]").context("no [workspace.package]")?;
    Ok(manifest[start..].to_owned())
}

/// For each, the other two are moved `aside`, and the workspace has no other member.
fn each_primitive_stands_alone(copy: &Path, aside: &Path) -> Result<()> {
    let settings = workspace_settings(copy)?;
    fs::create_dir(aside)?;
    for name in PRIMITIVES {
        fs::rename(copy.join(name), aside.join(name))?;
    }
    for name in PRIMITIVES {
        fs::rename(aside.join(name), copy.join(name))?;
        let workspace = format!("[workspace]\nresolver = \"3\"\nmembers = [\"{name}\"]\n");
        fs::write(copy.join("Cargo.toml"), format!("{workspace}\n{settings}"))?;
        cargo::run(cargo_in(copy).args(["test", "--quiet", "--package", name]))?;
        fs::rename(copy.join(name), aside.join(name))?;
        line(format!("ok  {name} builds and passes its tests without the other two"));
    }
    Ok(())
}

fn cargo_in(folder: &Path) -> Command {
    let mut cargo = cargo::command();
    cargo.current_dir(folder);
    cargo.env("CARGO_TARGET_DIR", cargo::root().join("target/outside"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}

fn git(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut git = Command::new("git");
    git.current_dir(folder).args(arguments);
    cargo::output(&mut git).with_context(|| format!("git {}", arguments.join(" ")))
}
