//! `explore` with a script for its input, against good servers and bad ones.
#![allow(clippy::unwrap_used)]

use std::{
    io::Write,
    process::{Command, Stdio},
};

use xtask::{cargo, site::Morning};

/// Whether it succeeded, and all that it printed on stdout and on stderr.
fn explore(arguments: &[&str], script: &str, zone: &str) -> (bool, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_explore"));
    command
        .args(arguments)
        .env("TZ", zone)
        .env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"))
        .env_remove("CLICOLOR_FORCE");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may have exited already.
    let _ = child.stdin.take().unwrap().write_all(script.as_bytes());
    let output = child.wait_with_output().unwrap();
    (
        output.status.success(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// A transcript is a `console` block that starts with `$ cargo xtask explore`. What follows a `> ` was typed.
#[test]
fn every_transcript_in_the_docs_is_real() {
    let mut checked = 0;
    for page in std::fs::read_dir(cargo::root().join("docs"))
        .unwrap()
        .filter_map(|it| std::fs::read_to_string(it.ok()?.path()).ok())
    {
        for block in
            page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            let (command, expected) = block.split_once('\n').unwrap();
            let arguments: Vec<&str> =
                command.strip_prefix("$ cargo xtask explore").unwrap().split_whitespace().collect();
            let script: String = expected
                .lines()
                .filter_map(|line| Some(format!("{}\n", line.split_once("> ")?.1)))
                .collect();
            let (_, shown, errors) = explore(&arguments, &script, "UTC0");
            assert_eq!(shown, expected, "{errors}");
            checked += 1;
        }
    }
    assert!(checked >= 4);
}

#[test]
fn a_failed_command_sets_the_exit_code_and_the_rest_still_run() {
    assert!(explore(&[], "# fine\n\ncall get_quote Focus pro 3\n", "UTC0").0);
    for mistake in
        ["call get_quote Attic pro 3", "/nothing", "@x://y", "dance", "call get_quote 'Focus"]
    {
        let (succeeded, shown, _) =
            explore(&[], &format!("{mistake}\nwire\ncall get_quote Focus pro 3\n"), "UTC0");
        assert!(
            !succeeded
                && shown.contains("error: ")
                && shown.contains("6000")
                && shown.contains("<-- {"),
            "{shown}"
        );
    }
}

#[test]
fn a_question_is_a_form() {
    let (morning, site) = (Morning::now(), xtask::site::Site::new().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("reservo.db");
    let server = ["--", site.reservo().to_str().unwrap(), "--db", database.to_str().unwrap()];
    let booked =
        explore(&server, &format!("call book_room Focus {} 1\n", morning.soon), &morning.zone).1;
    let id = booked.split('"').find(|word| word.starts_with("bk_")).unwrap();
    let (_, shown, _) = explore(
        &server,
        &format!("call cancel_booking {id}\n/decline\ncall cancel_booking {id}\nmaybe\nyes\n"),
        &morning.zone,
    );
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
        printf 'rubbish \377\033[2J\n'; printf '\033]0;title\007log\n' >&2
        read line; printf '%s\n' '{"jsonrpc":"2.0","id":1,"result":{"supportedVersions":["2026-07-28"],"capabilities":{}}}'
        read line; printf '%s\n' '{"jsonrpc":"2.0","id":2,"result":{"content":[{"type":"text","text":"a\u001b[31mb\u0007\r\u009bc\u202e"}]}}'
    "#;
    let script = "call one\ncall two\nreconnect\ncall three\n";
    let (succeeded, shown, errors) = explore(&["--", "sh", "-c", server], script, "UTC0");
    assert!(
        !succeeded && shown.contains("try `reconnect`") && shown.matches("  abc\n").count() == 2,
        "{shown}"
    );
    assert!(!(shown + &errors).contains(|c: char| c.is_control() && c != '\n'));

    let (succeeded, _, errors) = explore(&["--", "sh", "-c", "echo hello"], "list\n", "UTC0");
    assert!(!succeeded && errors.contains("closed the connection"), "{errors}");
}
