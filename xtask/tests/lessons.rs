//! The commands for learners, run as a learner runs them.
#![allow(clippy::unwrap_used)]

use std::{path::Path, process::Command};

use mcp_protocol::Revision;

/// Starts every colour code.
const ESCAPE: char = '\u{1b}';

/// What `cargo xtask` prints. It must succeed.
fn xtask(arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(arguments);
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(environment.iter().copied());
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_demo_plays_on_every_revision_and_around_the_clock_in_one_screen() {
    // Between them, these zones cover night and day at any moment.
    let zones = ["LOCAL12", "LOCAL6", "UTC0", "LOCAL-5:45", "LOCAL-14"];
    for (revision, zone) in Revision::ALL.iter().zip(zones) {
        let shown = xtask(&["demo", "--revision", revision.as_str()], &[("TZ", zone)]);
        for expected in [
            revision.as_str(),
            "scripted",
            "6000 cents",
            "isError",
            "7500 cents refunded",
            "membership-tiers",
        ] {
            assert!(shown.contains(expected), "no {expected} in:\n{shown}");
        }
        assert!(shown.lines().count() <= 40, "{shown}");
        assert!(!shown.contains(ESCAPE), "{shown}");
    }
}

#[test]
fn the_demo_has_colours_on_request_and_shows_the_wire() {
    let coloured = xtask(&["demo"], &[("CLICOLOR_FORCE", "1")]);
    for code in ["[32m", "[35m", "[36m"] {
        assert!(coloured.contains(&format!("{ESCAPE}{code}")), "no {code}");
    }
    let wire = xtask(&["demo", "--wire"], &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]);
    assert!(wire.contains(r#""method":"tools/call""#));
    assert!(!wire.contains(ESCAPE));
}

#[test]
fn each_study_shows_its_methods_and_a_mistake_and_points_at_real_files() {
    for (primitive, expected) in [
        ("tools", ["the model decides", r#""method":"tools/call""#, r#""isError":true"#]),
        ("resources", ["the application decides", r#""method":"resources/read""#, "-32602"]),
        ("prompts", ["the user decides", r#""method":"prompts/get""#, "-32602"]),
    ] {
        let shown = xtask(&["study", primitive], &[]);
        for text in expected {
            assert!(shown.contains(text), "no {text} in:\n{shown}");
        }
        assert!(shown.lines().count() <= 80, "{shown}");

        let files: Vec<&str> =
            shown.split([' ', ',']).filter(|word| word.ends_with(".rs")).collect();
        assert!(!files.is_empty(), "{shown}");
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        for file in files {
            assert!(root.join(file).exists(), "{file}");
        }
    }
}
