//! `explore` with a script for its input, against good servers and bad ones.
#![allow(clippy::unwrap_used)]

use std::{fs, process::Command};

use xtask::{
    cargo,
    piped::{self, Finished},
    site::{Morning, Site},
};

fn explore(arguments: &[&str], script: &str, zone: &str) -> Finished {
    let mut command = Command::new(env!("CARGO_BIN_EXE_explore"));
    command.args(arguments).env("TZ", zone).env_remove("CLICOLOR_FORCE");
    command.env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
    piped::run(&mut command, script).unwrap()
}

/// A transcript is a `console` block that starts with `$ cargo xtask explore`.
#[test]
fn every_transcript_in_the_docs_is_real() {
    let mut checked = 0;
    for entry in fs::read_dir(cargo::root().join("docs")).unwrap() {
        let Ok(page) = fs::read_to_string(entry.unwrap().path()) else { continue };
        for rest in page.split("```console\n").skip(1) {
            let (transcript, _) = rest.split_once("```").unwrap();
            replay(transcript);
            checked += 1;
        }
    }
    assert!(checked >= 4);
}

/// What follows a `> ` was typed.
fn replay(transcript: &str) {
    let (command, expected) = transcript.split_once('\n').unwrap();
    let arguments = command.strip_prefix("$ cargo xtask explore").unwrap();
    // A server that `cargo run` starts may have to be compiled before it answers.
    let arguments = format!("--timeout 1800 {arguments}");
    let arguments: Vec<&str> = arguments.split_whitespace().collect();
    let mut script = String::new();
    for line in expected.lines() {
        if let Some((_, typed)) = line.split_once("> ") {
            script += &format!("{typed}\n");
        }
    }
    let run = explore(&arguments, &script, "UTC0");
    assert_eq!(run.stdout, expected, "{}", run.stderr);
}

#[test]
fn a_failed_command_sets_the_exit_code_and_the_rest_still_run() {
    assert!(explore(&[], "# fine\n\ncall get_quote Focus pro 3\n", "UTC0").succeeded);
    for mistake in
        ["call get_quote Attic pro 3", "/nothing", "@x://y", "dance", "call get_quote 'Focus"]
    {
        let run = explore(&[], &format!("{mistake}\nwire\ncall get_quote Focus pro 3\n"), "UTC0");
        assert!(!run.succeeded, "{}", run.stdout);
        for expected in ["error: ", "6000", "<-- {"] {
            assert!(run.stdout.contains(expected), "{}", run.stdout);
        }
    }
}

#[test]
fn a_question_is_a_form() {
    let morning = Morning::now();
    let site = Site::new().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("reservo.db");
    let server = ["--", site.reservo().to_str().unwrap(), "--db", database.to_str().unwrap()];

    let script = format!("call book_room Focus {} 1\n", morning.soon);
    let booked = explore(&server, &script, &morning.zone).stdout;
    let id = booked.split('"').find(|word| word.starts_with("bk_")).unwrap();

    let script =
        format!("call cancel_booking {id}\n/decline\ncall cancel_booking {id}\nmaybe\nyes\n");
    let shown = explore(&server, &script, &morning.zone).stdout;
    for expected in [
        "USER is asked: Cancel Focus",
        "did not accept",
        "That does not fit",
        r#""fee_cents":1250"#,
    ] {
        assert!(shown.contains(expected), "{shown}");
    }
}

#[cfg(unix)]
#[test]
fn it_survives_a_server_that_prints_rubbish_and_dies() {
    let server = r#"
        answer() { read line; printf '{"jsonrpc":"2.0","id":%s,"result":%s}\n' "$1" "$2"; }
        printf 'rubbish \377\033[2J\n'
        printf '\033]0;title\007log\n' >&2
        answer 1 '{"supportedVersions":["2026-07-28"],"capabilities":{}}'
        answer 2 '{"content":[{"type":"text","text":"a\u001b[31mb\u0007\r\u009bc\u202e"}]}'
    "#;
    let script = "call one\ncall two\nreconnect\ncall three\n";
    let Finished { succeeded, stdout, stderr } =
        explore(&["--", "sh", "-c", server], script, "UTC0");
    assert!(!succeeded, "{stdout}");
    assert!(stdout.contains("try `reconnect`"), "{stdout}");
    assert_eq!(stdout.matches("  abc\n").count(), 2, "{stdout}");
    assert!(!(stdout + &stderr).contains(|c: char| c.is_control() && c != '\n'));

    let run = explore(&["--", "sh", "-c", "echo hello"], "list\n", "UTC0");
    assert!(!run.succeeded, "{}", run.stderr);
    assert!(run.stderr.contains("closed the connection"), "{}", run.stderr);
}
