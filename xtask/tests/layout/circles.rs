//! No source file imports one that imports it, so that a crate can be read from the bottom up.
//!
//! To check one crate: `cargo test --workspace --test layout circles::mcp_host`.

use crate::{imports::Imports, workspace::packages_in};

fn assert_no_circles_in(top_folder: &str) {
    let mut report = String::new();
    for package in packages_in(|folder| folder == top_folder) {
        for root_file in package.root_files() {
            let imports = Imports::of_crate(root_file);
            for circle in imports.circles() {
                report += &format!("A circle in {}:\n{}", package.name, imports.explain(&circle));
            }
        }
    }
    assert!(report.is_empty(), "{report}Put what both sides need in a third file.");
}

#[test]
fn mcp_protocol_has_no_circles() {
    assert_no_circles_in("mcp-protocol");
}

#[test]
fn mcp_runtime_has_no_circles() {
    assert_no_circles_in("mcp-runtime");
}

#[test]
fn mcp_tools_has_no_circles() {
    assert_no_circles_in("mcp-tools");
}

#[test]
fn mcp_resources_has_no_circles() {
    assert_no_circles_in("mcp-resources");
}

#[test]
fn mcp_prompts_has_no_circles() {
    assert_no_circles_in("mcp-prompts");
}

#[test]
fn mcp_host_has_no_circles() {
    assert_no_circles_in("mcp-host");
}

#[test]
fn reservo_core_has_no_circles() {
    assert_no_circles_in("reservo-core");
}

#[test]
fn reservo_ops_has_no_circles() {
    assert_no_circles_in("reservo-ops");
}

#[test]
fn reservo_server_has_no_circles() {
    assert_no_circles_in("reservo-server");
}

#[test]
fn extensions_have_no_circles() {
    assert_no_circles_in("extensions");
}
