//! The commands of the three seats, against good servers and bad ones.

use xtask::{
    piped::Finished,
    site::{Morning, Site},
};

use crate::harness::explore;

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

/// A stand-in for cargo, whose `run` serves only what its `build` has made.
#[cfg(unix)]
#[test]
fn a_server_that_cargo_runs_is_built_before_the_host_waits_for_it() {
    use std::{fs, os::unix::fs::symlink};

    let folder = tempfile::tempdir().unwrap();
    // Called as `cargo build`, the shell runs the script `build`.
    let cargo = folder.path().join("cargo");
    symlink("/bin/sh", &cargo).unwrap();
    let build = r#"[ "$2" = sound ] || exit 101; echo "$@" > built"#;
    let run = r#"
        [ -e built ] && read line || exit
        echo '{"jsonrpc":"2.0","id":1,"result":{"supportedVersions":["2026-07-28"],' \
            '"capabilities":{}}}'
        read line
    "#;
    fs::write(folder.path().join("build"), build).unwrap();
    fs::write(folder.path().join("run"), run).unwrap();
    let cargo_run = |package| {
        let mut explore = crate::harness::command();
        explore.current_dir(&folder).args(["--list", "--"]).arg(&cargo);
        explore.args(["run", "-q", "-p", package, "--", "--port=1"]);
        xtask::piped::run(&mut explore, "").unwrap()
    };

    let broken = cargo_run("broken");
    assert!(!broken.succeeded);
    assert!(broken.stderr.contains("was not built"), "{}", broken.stderr);

    let sound = cargo_run("sound");
    assert!(sound.succeeded, "{}", sound.stderr);
    assert_eq!(fs::read_to_string(folder.path().join("built")).unwrap(), "-p sound\n");
}

#[test]
fn a_piece_in_the_wrong_seat_is_answered_with_whose_it_is_and_no_request() {
    let prompt = "is a prompt, which the user picks: /plan_booking room?";
    let tool = "is a tool, which the model calls: call get_quote room";
    let resource = "which the application attaches: @reservo://policies/membership-tiers";
    for (command, advice) in [
        ("call plan_booking", prompt),
        ("@plan_booking", prompt),
        ("plan_booking Focus", prompt),
        ("/get_quote Focus pro 3", tool),
        ("@get_quote", tool),
        ("call membership-tiers", resource),
        ("/reservo://policies/membership-tiers", resource),
        ("@schedule", "is a resource template, which the application fills in and attaches: @"),
    ] {
        let run = explore(&[], &format!("wire\n{command}\n"), "UTC0");
        assert!(!run.succeeded, "{}", run.stdout);
        assert!(run.stdout.contains(advice), "{}", run.stdout);
        assert!(!run.stdout.contains("--> {"), "{}", run.stdout);
    }
}

#[test]
fn a_resource_is_attached_by_its_listed_name() {
    let run = explore(&[], "@cancellation-policy\n", "UTC0");
    assert!(run.succeeded, "{}", run.stdout);
    assert!(run.stdout.contains("attached reservo://policies/cancellation-policy:"));
}

#[test]
fn describe_shows_what_a_piece_takes() {
    let run = explore(&[], "describe get_quote\ndescribe /plan_booking\n", "UTC0");
    assert!(run.succeeded, "{}", run.stdout);
    for expected in ["MODEL calls this tool", "- hours (required, number)", "- room (optional)"] {
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
    assert!(!explore(&[], "describe nothing\n", "UTC0").succeeded);
}
