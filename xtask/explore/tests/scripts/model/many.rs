//! Several servers from one file: in `explore`, and in the example of `mcp-host`.

use std::{fs, process::Command};

use serde_json::json;
use tempfile::NamedTempFile;
use xtask::{cargo::Pinned, piped};

use super::mock::{Mock, Reply, run};
use crate::harness::command;

/// With the whole workspace named, these have the features that the tests were built with.
fn example(name: &str) -> Pinned {
    Pinned::build(&["--workspace", "--example", name]).unwrap()
}

/// Two kitchens, and a server that cannot start.
fn config(kitchen: &Pinned) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let servers = json!({
        "home": { "command": kitchen.path() },
        "gone": { "command": "no-such-program-anywhere" },
        "work": { "command": kitchen.path() },
    });
    fs::write(&file, json!({ "mcpServers": servers }).to_string()).unwrap();
    file
}

#[test]
fn explore_takes_all_servers_of_a_file_and_says_which_has_failed() {
    let kitchen = example("kitchen");
    let file = config(&kitchen);
    let script = "call home__take_eggs count=2\ncall work__take_eggs count=1\nlist\n";
    let shown = piped::run(command().arg("--config").arg(file.path()), script).unwrap();
    assert!(shown.succeeded, "{shown:?}");
    assert_eq!(shown.stdout.matches("gone has failed: cannot start").count(), 1, "{shown:?}");
    for words in ["call home__weigh", "call work__weigh", "MODEL called work__take_eggs"] {
        assert!(shown.stdout.contains(words), "{shown:?}");
    }
}

#[test]
fn the_example_host_runs_a_model_s_calls_on_two_servers_and_heeds_the_user() {
    let kitchen = example("kitchen");
    let assistant = example("assistant");
    let file = config(&kitchen);
    let mock = Mock::start([
        Reply::call("home__weigh", &json!({ "ingredient": "flour", "cups": 2 })),
        Reply::call("work__take_eggs", &json!({ "count": 1 })),
        Reply::text("250 grams, and no eggs."),
    ]);

    let mut command = Command::new(assistant.path());
    command.env("NO_PROXY", "127.0.0.1").arg(file.path()).args([&mock.url, "tiny", "Bake."]);
    let shown = run(&mut command, "n\n");
    assert!(shown.succeeded && shown.stdout.ends_with("250 grams, and no eggs.\n"), "{shown:?}");
    assert_eq!(shown.stdout.matches("Allow that?").count(), 1);

    let requests = mock.requests();
    assert_eq!(requests[0].body["tools"].as_array().unwrap().len(), 4);
    let last_result = |round: usize| requests[round].messages().last().unwrap()["content"].clone();
    assert_eq!(last_result(1), r#"{"grams":250.0}"#);
    assert_eq!(last_result(2), "Error: the user said no");
}
