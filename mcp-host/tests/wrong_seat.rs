//! The wrong seat does not compile, and the compiler says why in a learner's words.
//!
//! Only our own words are compared, so this holds however a compiler lays the rest out.

use std::process::Command;

#[test]
fn the_wrong_seat_is_refused() {
    let check =
        ["check", "--package=mcp-host", "--test=misuse", "--message-format=short", "--color=never"];
    let output = Command::new(env!("CARGO")).args(check).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).replace("mcp_protocol::", "");
    let errors: Vec<&str> =
        stderr.lines().filter_map(|line| Some(line.split_once("error[E0277]: ")?.1)).collect();
    assert_eq!(errors.len(), 3, "{stderr}");
    for (error, expected) in errors.into_iter().zip([
        "wrong seat: the `Model` decides this, not the `User`",
        "wrong seat: the `Application` decides this, not the `Model`",
        "wrong seat: the `User` decides this, not the `Application`",
    ]) {
        assert!(error.starts_with(expected), "{error}");
    }
}
