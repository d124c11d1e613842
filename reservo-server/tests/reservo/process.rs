//! The ways in which a host or a person starts the program.

use std::{
    fs::{self, File},
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::site::Site;

/// A handshake and a call of each of `tools`, with no waiting in between.
fn script(tools: &[(&str, Value)]) -> String {
    let hello = json!({
        "jsonrpc": "2.0",
        "id": 0,
        "method": "initialize",
        "params": { "protocolVersion": "2025-06-18" },
    });
    let mut lines = format!("{hello}\n");
    for (id, (name, arguments)) in (1..).zip(tools) {
        let params = json!({ "name": name, "arguments": arguments });
        let call = json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params });
        lines += &format!("{call}\n");
    }
    lines
}

fn quote() -> String {
    script(&[("get_quote", json!({ "room": "Focus", "tier": "pro", "hours": 3 }))])
}

fn messages(output: &[u8]) -> Vec<Value> {
    str::from_utf8(output)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Feeds `input` through a pipe and closes it. The program must exit 0.
fn piped(mut command: Command, input: &[u8]) -> Vec<Value> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    messages(&output.stdout)
}

#[track_caller]
fn check_quoted(answers: &[Value]) {
    assert_eq!(answers.last().unwrap()["result"]["structuredContent"]["price_cents"], 6000);
}

#[test]
fn every_request_is_answered_in_order_though_stdin_closes_at_once() {
    let site = Site::new();
    let book = |day| {
        ("book_room", json!({ "room": "Focus", "start": site.time(day, "10:00"), "hours": 1 }))
    };
    let tools: Vec<_> = (2..22).map(book).chain([("list_bookings", json!({}))]).collect();
    let answers = piped(site.command(), script(&tools).as_bytes());
    let listed = answers.iter().find(|answer| answer["id"] == 21).unwrap();
    assert_eq!(answers.len(), 22);
    assert_eq!(listed["result"]["structuredContent"]["bookings"].as_array().unwrap().len(), 20);
}

#[test]
fn a_line_over_16_mib_is_refused_and_the_next_is_served() {
    let input = format!("{}\n{}", "x".repeat((16 << 20) + 2), quote());
    let answers = piped(Site::new().command(), input.as_bytes());
    assert!(answers[0]["error"]["message"].as_str().unwrap().contains("16777216"));
    check_quoted(&answers);
}

#[test]
fn stdin_and_stdout_may_be_files() {
    let site = Site::new();
    fs::write(site.path("in"), quote()).unwrap();
    let input = File::open(site.path("in")).unwrap();
    let output = File::create(site.path("out")).unwrap();
    assert!(site.command().arg("serve").stdin(input).stdout(output).status().unwrap().success());
    check_quoted(&messages(&fs::read(site.path("out")).unwrap()));
}

#[cfg(unix)]
#[test]
fn stdin_and_stdout_may_be_one_socket() {
    use std::{
        io::Read,
        net::Shutdown,
        os::{fd::OwnedFd, unix::net::UnixStream},
    };

    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let theirs = OwnedFd::from(theirs);
    let mut child =
        Site::new().command().stdin(theirs.try_clone().unwrap()).stdout(theirs).spawn().unwrap();
    ours.write_all(quote().as_bytes()).unwrap();
    ours.shutdown(Shutdown::Write).unwrap();
    let mut output = Vec::new();
    ours.read_to_end(&mut output).unwrap();
    assert!(child.wait().unwrap().success());
    check_quoted(&messages(&output));
}

#[cfg(unix)]
#[test]
fn it_works_in_the_root_folder_with_an_empty_environment() {
    let mut command = Site::new().command();
    command.env_clear().current_dir("/");
    check_quoted(&piped(command, quote().as_bytes()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_database_is_in_the_data_folder() {
    let site = Site::new();
    let mut command = site.command();
    command.env_clear().env("HOME", site.path("home")).current_dir(site.path(""));
    piped(command, script(&[("list_bookings", json!({}))]).as_bytes());
    assert!(site.path("home/.local/share/reservo/reservo.db").exists());
    assert!(!site.path("reservo.db").exists());
}

#[test]
fn a_cancellation_and_a_new_booking_sent_together_happen_in_that_order() {
    let site = Site::new();
    let book =
        ("book_room", json!({ "room": "Focus", "start": site.time(3, "10:00"), "hours": 1 }));
    let last_result = |tools: &[(&str, Value)]| {
        let answers = piped(site.command(), script(tools).as_bytes());
        let last = answers.iter().find(|answer| answer["id"] == tools.len()).unwrap();
        last["result"]["structuredContent"].clone()
    };
    let first = last_result(std::slice::from_ref(&book));
    let cancel = ("cancel_booking", json!({ "booking_id": first["bookings"][0]["booking_id"] }));
    assert_eq!(last_result(&[cancel, book])["already_booked"], false);
}

#[test]
fn after_a_clean_stop_the_database_is_one_whole_file() {
    let site = Site::new();
    site.run("init").unwrap();
    let mut command = site.command();
    command.arg("--venue").arg(site.path("reservo.toml"));
    piped(command, script(&[("book_room", site.studio(2, "10:00"))]).as_bytes());
    fs::copy(site.path("reservo.db"), site.path("alone.db")).unwrap();
    assert!(site.run("--db alone.db export --format csv").unwrap().contains("Studio"));
    assert!(!site.path("reservo.db-wal").exists());
}
