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
