//! The shape of the workspace, as `docs/architecture.md` describes it.
#![allow(clippy::unwrap_used)]

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

const PRIMITIVES: [&str; 3] = ["mcp-tools", "mcp-resources", "mcp-prompts"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).current_dir(root()).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

#[test]
fn crates_depend_only_along_the_arrows() {
    let metadata: Value =
        serde_json::from_str(&cargo(&["metadata", "--format-version=1", "--no-deps"])).unwrap();
    let base = ["mcp-protocol", "mcp-runtime"];
    for (name, allowed, in_tests_too) in [
        ("mcp-protocol", vec![], vec![]),
        ("reservo-core", vec![], vec![]),
        ("mcp-runtime", vec!["mcp-protocol"], vec!["mcp-runtime"]),
        ("mcp-host", vec!["mcp-protocol"], vec![]),
        ("mcp-tools", base.into(), vec![]),
        ("mcp-resources", base.into(), vec![]),
        ("mcp-prompts", base.into(), vec![]),
        ("reservo-ops", [&base[..], &PRIMITIVES, &["reservo-core"]].concat(), vec![]),
        (
            "reservo-server",
            [&base[..], &PRIMITIVES, &["reservo-core", "reservo-ops"]].concat(),
            vec!["mcp-host"],
        ),
    ] {
        let package =
            metadata["packages"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        assert_eq!(package["publish"], serde_json::json!([]), "{name}");
        for dependency in
            package["dependencies"].as_array().unwrap().iter().filter(|it| it["path"].is_string())
        {
            let used = dependency["name"].as_str().unwrap();
            let is_allowed = allowed.contains(&used)
                || dependency["kind"] == "dev" && in_tests_too.contains(&used);
            assert!(is_allowed, "{name} must not depend on {used}");
        }
    }
}

#[test]
fn a_crate_compiles_no_more_than_it_needs() {
    let heavy = ["axum", "http", "hyper", "jsonschema", "reqwest", "rmcp", "rusqlite", "rustls"];
    let unwanted = PRIMITIVES.map(|name| (name, &heavy[..]));
    for (name, unwanted) in unwanted
        .into_iter()
        .chain([("mcp-protocol", &["tokio"][..]), ("reservo-server", &["rmcp"])])
    {
        let tree = cargo(&["tree", "--package", name, "--edges=normal", "--prefix=none"]);
        let found = tree
            .lines()
            .filter_map(|line| line.split(' ').next())
            .find(|used| unwanted.contains(used));
        assert_eq!(found, None, "in {name}");
    }
}

#[test]
fn the_three_primitive_crates_have_the_same_files() {
    let files = PRIMITIVES.map(|name| {
        let entries = fs::read_dir(root().join(name).join("src")).unwrap().map(Result::unwrap);
        entries.filter(|it| it.path().is_file()).map(|it| it.file_name()).collect::<BTreeSet<_>>()
    });
    assert_eq!([&files[0], &files[0]], [&files[1], &files[2]]);
}

#[test]
fn the_runtime_names_no_primitive_and_only_the_protocol_names_a_revision() {
    let check = |name: &str, words: &[&str]| {
        for file in rust_files(&root().join(name).join("src")) {
            let source = fs::read_to_string(&file).unwrap();
            let mut code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            assert_eq!(
                code.find(|line| words.iter().any(|word| line.contains(word))),
                None,
                "in {}",
                file.display()
            );
        }
    };
    check(
        "mcp-runtime",
        &["tools/", "resources/", "prompts/", "tools::", "resources::", "prompts::", "V202"],
    );
    check("mcp-host", &["V202"]);
    for name in PRIMITIVES.into_iter().chain(["reservo-server"]) {
        check(name, &["Revision", "Feature::"]);
    }
}
