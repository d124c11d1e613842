//! `mcp-runtime` has one way down: a module imports only from its own layer and from lower ones.

use crate::{imports::Imports, workspace::root};

/// The runtime's top-level modules, from the highest layer to the lowest.
const LAYERS: &[&[&str]] = &[
    &["transport", "http", "auth", "testing"],
    &["server", "dispatch", "ask", "changes"],
    &["seam", "context", "reporter", "middleware"],
    &["caller", "error", "limits", "log", "pace", "task"],
];

/// These import from no other module, and any layer may import them.
const STANDALONE: &[&str] = &["schema", "files"];

#[test]
fn the_runtime_imports_only_downwards() {
    let imports = Imports::of_crate(&root().join("mcp-runtime/src/lib.rs"));
    let faults = imports.against_layers(LAYERS, STANDALONE);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
