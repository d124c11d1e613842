//! Tests of the checker itself, on small crates that are made up for them.

use std::fs;

use crate::imports::Imports;

/// The imports of a crate with these files, one of which is `lib.rs`.
fn imports_of(files: &[(&str, &str)]) -> Imports {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
    }
    Imports::of_crate(&folder.path().join("lib.rs"))
}

fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
    imports_of(files).circles().iter().map(|circle| circle.join(" > ")).collect()
}

/// The circles of a crate in which `b.rs` imports `a.rs`, if `a.rs` also has `code`.
fn circles_when_a_has(code: &str) -> Vec<String> {
    circles_in(&[
        ("lib.rs", "mod a; mod b; pub use b::{B, b};"),
        ("a.rs", &format!("pub struct A; {code}")),
        ("b.rs", "use crate::a::A; pub struct B; pub fn b() {}"),
    ])
}

#[test]
fn a_direct_circle_is_named_with_what_each_file_takes() {
    let imports = imports_of(&[
        ("lib.rs", "mod a; mod b;"),
        ("a.rs", "use crate::b::{B, C}; pub struct A;"),
        ("b.rs", "use super::a::A; pub struct B; pub enum C {}"),
    ]);
    let report: Vec<_> = imports.circles().iter().map(|circle| imports.explain(circle)).collect();
    assert_eq!(report, ["  a.rs imports B, C from b.rs\n  b.rs imports A from a.rs\n"]);
}

#[test]
fn a_longer_circle_is_found_without_the_files_that_only_lead_to_it() {
    let circles = circles_in(&[
        ("lib.rs", "mod a; mod b; mod c; mod d;"),
        ("a.rs", "use crate::b::B;"),
        ("b.rs", "use crate::c::inner::C; pub struct B;"),
        ("c/mod.rs", "pub mod inner;"),
        ("c/inner.rs", "use super::super::d::D; pub struct C;"),
        ("d.rs", "use crate::b::B; pub struct D;"),
    ]);
    assert_eq!(circles, ["b.rs > c/inner.rs > d.rs"]);
}

#[test]
fn a_circle_through_re_exports_names_the_files_that_define_the_items() {
    let circles = circles_in(&[
        ("lib.rs", "mod a; mod b; pub use a::*; pub use b::Renamed;"),
        ("a.rs", "use crate::Renamed; pub struct A;"),
        ("b.rs", "mod inner; pub use self::inner::B as Renamed;"),
        ("b/inner.rs", "use crate::A; pub struct B;"),
    ]);
    assert_eq!(circles, ["a.rs > b/inner.rs"]);
}

#[test]
fn every_way_to_name_an_item_is_an_import() {
    for code in [
        "fn f(_: crate::b::B) {}",
        "fn f() { super::B::new(); }",
        "fn f(_: Vec<self::super::B>) {}",
        "fn f() { use crate::B as _; }",
        "fn f() { crate::b(); }",
        "fn f() { println!(\"{:?}\", [crate::b::B]); }",
        "fn f() { vec![A { ..crate::B::new() }]; }",
        "use crate::b::{self}; fn f(_: b::B) {}",
        "use crate::b::*; fn f(_: B) {}",
        "pub use crate::B; fn f(_: B) {}",
        "mod inline { use crate::B; }",
        "#[cfg(feature = \"x\")] use crate::B;",
        "use crate::b::DefinedByAMacro;",
    ] {
        assert_eq!(circles_when_a_has(code), ["a.rs > b.rs"], "{code}");
    }
}

#[test]
fn re_exports_tests_docs_and_other_crates_are_no_imports() {
    for code in [
        "pub use crate::B;",
        "pub(crate) use crate::b::*;",
        "#[cfg(test)] mod tests { use crate::B; }",
        "#[cfg(test)] mod has_no_file;",
        "/** See [`crate::B`]. */ fn f() {}",
        "use other::B; fn f(_: B) {}",
        "use anyhow::anyhow; fn f() { anyhow!(\"crate::B\"); }",
        "pub use crate::b; fn f(a: A) { println!(\"{}\", a.b); }",
    ] {
        assert_eq!(circles_when_a_has(code), [""; 0], "{code}");
    }
}

#[test]
fn a_parent_and_its_child_are_a_circle_only_if_the_parent_uses_the_child() {
    let circles_when_parent_has = |code: &str| {
        circles_in(&[
            ("lib.rs", "mod parent;"),
            ("parent.rs", &format!("mod child; pub struct Parent; {code}")),
            ("parent/child.rs", "use super::Parent; pub fn help() {}"),
        ])
    };
    assert_eq!(circles_when_parent_has("pub use child::help;"), [""; 0]);
    assert_eq!(circles_when_parent_has("fn f(child: u8) -> u8 { child }"), [""; 0]);
    assert_eq!(
        circles_when_parent_has("fn f() { child::help() }"),
        ["parent.rs > parent/child.rs"]
    );
}

#[test]
fn layers_allow_imports_downwards_and_sideways_and_no_others() {
    let imports = imports_of(&[
        ("lib.rs", "mod top; mod left; mod right; mod alone;"),
        ("top.rs", "use crate::{alone::Alone, left::inner::Left}; pub struct Top;"),
        ("left.rs", "pub mod inner;"),
        ("left/inner.rs", "use crate::right::Right; pub struct Left;"),
        ("right.rs", "pub struct Right;"),
        ("alone.rs", "pub struct Alone;"),
    ]);
    assert_eq!(imports.against_layers(&[&["top"], &["left", "right"], &["alone"]]), [""; 0]);
    assert_eq!(
        imports.against_layers(&[&["top", "right"], &["left"], &["alone"]]),
        ["left/inner.rs imports Right from right.rs, which is higher"]
    );
    assert_eq!(
        imports.against_layers(&[&["left", "right", "gone"], &["alone"]]),
        ["`gone` is listed, but there is no such module", "`top` is in no layer"]
    );
}
