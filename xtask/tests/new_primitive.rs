//! `cargo xtask new-primitive`, in an empty stand-in for the workspace. `cargo xtask outside` builds its output.
#![allow(clippy::unwrap_used)]

use std::{fs, process::Command};

#[test]
fn a_taken_or_invalid_name_is_refused_and_nothing_is_written() {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("mcp-tools")).unwrap();
    let generate = |name: &str| {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.env("CARGO_MANIFEST_DIR", root.path().join("xtask")).args([
            "new-primitive",
            name,
            "--decider",
            "user",
        ]);
        xtask.output().unwrap().status.success()
    };
    assert!(generate("stories"));
    let handler =
        fs::read_to_string(root.path().join("extensions/mcp-stories/src/handler.rs")).unwrap();
    assert!(handler.contains("pub trait Story:") && !handler.contains('@'));

    for name in
        ["stories", "mcp-stories", "tools", "sampling", "Stories2", "../x", "a--b", "2nd", "ñ", ""]
    {
        assert!(!generate(name), "{name}");
    }
    assert_eq!(fs::read_dir(root.path().join("extensions")).unwrap().count(), 1);
}

#[test]
fn the_trait_is_named_for_one_of_them() {
    let root = tempfile::tempdir().unwrap();
    for (arguments, name) in [
        ("quizzes", "Quiz"),
        ("saved-searches", "SavedSearch"),
        ("inboxes", "Inbox"),
        ("classes", "Class"),
        ("caches", "Cache"),
        ("notes", "Note"),
        ("people --singular person", "Person"),
    ] {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.env("CARGO_MANIFEST_DIR", root.path().join("xtask"));
        xtask
            .args(["new-primitive", "--decider", "user"])
            .args(arguments.split(' '))
            .output()
            .unwrap();
        let folder = arguments.split(' ').next().unwrap();
        let handler =
            fs::read_to_string(root.path().join(format!("extensions/mcp-{folder}/src/handler.rs")));
        assert!(handler.unwrap().contains(&format!("pub trait {name}:")), "{arguments}");
    }
}
