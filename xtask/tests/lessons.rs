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
            "\"Yes, book it.\"\nMODEL        calls book_room",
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
fn each_study_plays_on_every_revision() {
    for revision in Revision::ALL {
        for primitive in ["tools", "resources", "prompts"] {
            let shown = xtask(&["study", primitive, "--revision", revision.as_str()], &[]);
            assert!(shown.contains(&format!("rotocolVersion\": \"{revision}")), "{shown}");
            let (_, after_first_step) = shown.split_once("/list").unwrap();
            assert!(!after_first_step.contains("notifications/initialized"), "{shown}");
        }
    }
}

#[test]
fn each_study_shows_the_rust_before_its_traffic_and_points_at_real_files() {
    let tools = ["model decides", "| struct Amount", "\"tools/list\"", "\"isError\": true"];
    let resources = ["application decides", "| async fn read", "\"resources/read\"", "-32602"];
    let prompts = ["user decides", "| async fn get", "\"prompts/get\"", "-32602"];
    for (primitive, expected) in [("tools", tools), ("resources", resources), ("prompts", prompts)]
    {
        let shown = xtask(&["study", primitive], &[]);
        let mut rest = shown.as_str();
        let track = format!("cargo xtask learn {primitive}");
        for text in expected.into_iter().chain(["Try a change", &track]) {
            assert!(rest.contains(text), "no {text} in:\n{rest}");
            (_, rest) = rest.split_once(text).unwrap();
        }
        for member in ["jsonrpc", "id", "_meta", "resultType", "ttlMs", "cacheScope"] {
            assert_eq!(shown.matches(&format!("\"{member}\":")).count(), 1, "{member}: {shown}");
        }
        assert_each_step_has_its_rust_and_a_note(&shown);
        assert!(!shown.contains("Press Enter"), "{shown}");

        let files: Vec<&str> =
            shown.split([' ', ',']).filter(|word| word.ends_with(".rs")).collect();
        assert!(!files.is_empty(), "{shown}");
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        for file in files {
            assert!(root.join(file).exists(), "{file}");
        }
    }
}

fn assert_each_step_has_its_rust_and_a_note(shown: &str) {
    let paragraphs: Vec<&str> = shown.split("\n\n").collect();
    for pair in paragraphs.windows(2).filter(|pair| pair[1].starts_with("  --> ")) {
        assert!(pair[0].starts_with("  | "), "no Rust before:\n{}", pair[1]);
        assert!(pair[1].contains("  // "), "no note in:\n{}", pair[1]);
    }
}
