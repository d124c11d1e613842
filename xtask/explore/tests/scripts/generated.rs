//! Following `docs/extending.md` as its reader does: generating a crate, editing it, and exploring it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use xtask::{
    cargo::{self, Pinned},
    piped,
};

use crate::harness::{EXPLORE, GENERATED_CRATE, code_blocks, command, replay};

const PAGE: &str = include_str!("../../../../docs/extending.md");

#[test]
fn a_generated_primitive_answers_at_once_and_takes_each_edit_of_the_docs() {
    let workspace = Workspace::new();
    let mut steps = Vec::new();
    for (language, text) in code_blocks(PAGE) {
        match language {
            "console" if text.starts_with("$ cargo xtask new-primitive") => {
                let printed = workspace.generate(text);
                if cfg!(unix) {
                    workspace.paste_the_command_in(&printed);
                }
                steps.push("generate");
            }
            "console" if text.contains(GENERATED_CRATE) => {
                let mut explore = command();
                workspace.enter(&mut explore);
                replay(explore, text);
                steps.push("explore");
            }
            "diff" => {
                workspace.edit(text);
                steps.push("edit");
            }
            "sh" if text.contains(GENERATED_CRATE) => {
                workspace.run_cargo(text);
                steps.push("test");
            }
            _ => {}
        }
    }
    // After the one edit of the result type, the crate's own test and its example still work.
    assert_eq!(steps[..5], ["generate", "explore", "edit", "test", "explore"]);
    assert_eq!(steps.last(), Some(&"explore"));
}

/// A workspace with our settings, whose only members are the generated ones.
struct Workspace {
    root: PathBuf,
}

impl Workspace {
    fn new() -> Self {
        // At a fixed place, so that each run's build replaces the last.
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
        if root.exists() {
            fs::remove_dir_all(&root).unwrap();
        }
        fs::create_dir_all(&root).unwrap();

        let ours = cargo::root();
        let manifest = fs::read_to_string(ours.join("Cargo.toml")).unwrap();
        let settings = &manifest[manifest.find("[workspace.package]").unwrap()..];
        let prefix = ours.to_str().unwrap().replace('\\', "/");
        let settings = settings.replace("path = \"", &format!("path = \"{prefix}/"));
        let members = "[workspace]\nresolver = \"3\"\nmembers = [\"extensions/*\"]\n";
        fs::write(root.join("Cargo.toml"), format!("{members}{settings}")).unwrap();
        fs::copy(ours.join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
        Self { root }
    }

    /// Has `command` run here, with the libraries that our own workspace has compiled.
    fn enter(&self, command: &mut Command) {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", target);
    }

    /// Returns what the generator has printed, which is what `transcript` says.
    fn generate(&self, transcript: &str) -> String {
        let (typed, expected) = transcript.split_once('\n').unwrap();
        let program = Pinned::build(&launcher::build_arguments("xtask")).unwrap();
        let mut xtask = Command::new(program.path());
        xtask.env("CARGO_MANIFEST_DIR", self.root.join("xtask"));
        xtask.args(typed.strip_prefix("$ cargo xtask ").unwrap().split(' '));
        let printed = cargo::output(&mut xtask).unwrap();
        assert_eq!(printed, expected);
        printed
    }

    fn paste_the_command_in(&self, printed: &str) {
        let pasted = printed.lines().find(|line| line.contains("cargo xtask explore")).unwrap();
        // This workspace has no xtask, so the program that it would hand over to stands in.
        let pasted = pasted.replace("cargo xtask explore", "\"$EXPLORE\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &pasted]).env("EXPLORE", EXPLORE);
        self.enter(&mut shell);
        let run = piped::run(&mut shell, "").unwrap();
        assert!(run.succeeded, "{}{}", run.stdout, run.stderr);
        assert!(run.stdout.contains(r#"{"text":"Hello, Ana."}"#), "{}", run.stdout);
    }

    /// The first line of `diff` names a file, and `@@` parts its hunks.
    fn edit(&self, diff: &str) {
        let (header, hunks) = diff.split_once('\n').unwrap();
        let file = header.strip_prefix("--- ").unwrap();
        let path = self.root.join("extensions").join(GENERATED_CRATE).join(file);
        let mut source = fs::read_to_string(&path).unwrap_or_default();
        for hunk in hunks.split("@@\n") {
            source = apply(hunk, &source);
        }
        fs::write(path, source).unwrap();
    }

    fn run_cargo(&self, line: &str) {
        let _lock = cargo::lock_builds().unwrap();
        let mut cargo = cargo::command();
        cargo.args(line.strip_prefix("cargo ").unwrap().split_whitespace());
        self.enter(&mut cargo);
        let run = piped::run(&mut cargo, "").unwrap();
        assert!(run.succeeded, "{}{}", run.stdout, run.stderr);
    }
}

/// What `hunk` keeps and removes must be in `source` once. For a new file, both are empty.
fn apply(hunk: &str, source: &str) -> String {
    let mut before = String::new();
    let mut after = String::new();
    for line in hunk.lines() {
        let text = format!("{}\n", line.get(1..).unwrap_or_default());
        if !line.starts_with('+') {
            before += &text;
        }
        if !line.starts_with('-') {
            after += &text;
        }
    }
    assert_eq!(source.matches(&before).count(), 1, "{before}\nin\n{source}");
    source.replace(&before, &after)
}
