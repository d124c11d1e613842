//! `mcp-runtime` has one way down: a module imports only from its own layer and from lower ones.

use std::fs;

use crate::{
    imports::Imports,
    workspace::{root, rust_files},
};

/// The runtime's top-level modules, from the highest layer to the lowest.
const LAYERS: &[&[&str]] = &[
    &["transport", "http", "auth", "testing"],
    &["connection", "server"],
    &["dispatch"],
    &["questions", "changes"],
    &["seam", "middleware", "ask"],
    &["schema", "files"],
    &["caller", "error", "limits", "log", "loopback", "panic", "rate_limit"],
];

#[test]
fn the_runtime_imports_only_downwards() {
    let imports = Imports::of_crate(&root().join("mcp-runtime/src/lib.rs"));
    let faults = imports.against_layers(LAYERS);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn transports_reach_dispatch_only_through_the_connection() {
    for transport in ["transport", "http", "auth"] {
        for file in rust_files(&root().join("mcp-runtime/src").join(transport)) {
            let source = fs::read_to_string(&file).unwrap();
            assert!(!source.contains("dispatch::"), "in {}", file.display());
        }
    }
}
