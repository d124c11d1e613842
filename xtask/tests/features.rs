//! Reservo with and without its default features.
#![allow(clippy::unwrap_used)]

use std::net::TcpListener;

use xtask::{cargo, site::Site};

/// A build of the workspace would not show a loss, since other crates turn on the same features.
#[test]
fn installed_alone_reservo_has_http_sign_in_and_postgresql() {
    let arguments = ["tree", "--package=reservo-server", "--edges=normal", "--prefix=none"];
    let tree = cargo::output(cargo::command().args(arguments)).unwrap();
    for library in ["prometheus-client", "jsonwebtoken", "tokio-postgres"] {
        assert!(tree.contains(&format!("\n{library} v")), "{library}");
    }
}

#[test]
fn without_them_it_has_every_flag_and_names_the_feature_that_one_needs() {
    let site = Site::stdio_only().unwrap();
    let run = |arguments: &str| site.command(site.reservo()).args(arguments.split(' ')).output();

    let help = String::from_utf8(run("serve --help").unwrap().stdout).unwrap();
    assert!(help.contains("--http <ADDR>") && help.contains("--oauth-issuer <URL>"), "{help}");

    // The port is taken, so a build that did have HTTP would fail, and not serve for ever.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let database = format!("postgres://ana:hunter2@{address}/rooms");
    for (arguments, advice) in [
        (format!("serve --http {address} --no-auth"), "--features http"),
        (format!("serve --http {address}"), "--features sign-in"),
        (format!("check --db {database}"), "--features postgres"),
        (format!("move --to {database}"), "--features postgres"),
    ] {
        let output = run(&arguments).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && stderr.contains(advice), "{stderr}");
        assert!(!stderr.contains("hunter2"), "{stderr}");
    }
}
