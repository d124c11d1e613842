//! Example programs, run for real.
#![allow(clippy::unwrap_used)]

use std::{
    io::Write,
    process::{Command, Stdio},
};

/// Runs an example on `input`, and returns its stdout and its stderr.
fn run(package: &str, example: &str, input: &str) -> (String, String) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--package", package, "--example", example]);
    let mut child =
        cargo.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[cfg(unix)]
#[test]
fn a_stray_println_lands_on_stderr() {
    let (stdout, stderr) =
        run("mcp-runtime", "stray_print", r#"{"jsonrpc":"2.0","id":1,"method":"ping"}"#);
    assert_eq!(stdout, "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{}}\n", "{stderr}");
    assert!(stderr.contains("got ping"));
}

#[test]
fn a_site_s_program_is_not_the_file_that_the_next_build_replaces() {
    let site = xtask::site::Site::new().unwrap();
    assert_ne!(site.reservo(), xtask::cargo::build(&["--package", "reservo-server"]).unwrap());
    assert!(site.command(site.reservo()).arg("--version").output().unwrap().status.success());
}
