//! `cargo xtask new-primitive`, in an empty stand-in for the workspace.
//!
//! `cargo xtask outside` compiles and tests what it writes, and the tests of `explore` run the command that it prints.
#![allow(clippy::unwrap_used)]

use std::{fs, path::Path, process::Command};

/// Whether it succeeded.
fn generate(root: &Path, arguments: &[&str]) -> bool {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.env("CARGO_MANIFEST_DIR", root.join("xtask"));
    xtask.args(["new-primitive", "--decider", "user"]).args(arguments);
    xtask.output().unwrap().status.success()
}

fn handler_source(root: &Path, name: &str) -> String {
    fs::read_to_string(root.join(format!("extensions/mcp-{name}/src/handler.rs"))).unwrap()
}

#[test]
fn a_taken_or_invalid_name_is_refused_and_nothing_is_written() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    fs::create_dir(root.join("mcp-tools")).unwrap();
    assert!(generate(root, &["stories"]));
    let handler = handler_source(root, "stories");
    assert!(handler.contains("pub trait Story:"));
    assert!(!handler.contains('@'));

    let taken = ["stories", "mcp-stories", "tools", "sampling"];
    let invalid = ["Stories2", "../x", "a--b", "2nd", "ñ", ""];
    for name in taken.into_iter().chain(invalid) {
        assert!(!generate(root, &[name]), "{name}");
    }
    assert_eq!(fs::read_dir(root.join("extensions")).unwrap().count(), 1);
}

#[test]
fn the_trait_is_named_for_one_of_them() {
    let root = tempfile::tempdir().unwrap();
    for (typed, expected) in [
        ("quizzes", "Quiz"),
        ("saved-searches", "SavedSearch"),
        ("inboxes", "Inbox"),
        ("classes", "Class"),
        ("caches", "Cache"),
        ("notes", "Note"),
        ("people --singular person", "Person"),
    ] {
        let arguments: Vec<&str> = typed.split(' ').collect();
        assert!(generate(root.path(), &arguments), "{typed}");
        let handler = handler_source(root.path(), arguments[0]);
        assert!(handler.contains(&format!("pub trait {expected}:")), "{typed}");
    }
}
