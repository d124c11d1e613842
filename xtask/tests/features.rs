//! Reservo with and without its default features.
#![allow(clippy::unwrap_used)]

use std::{fs, net::TcpListener};

use xtask::{cargo, site::Site};

/// A build of the workspace would not show a loss, since other crates turn on the same features.
#[test]
fn installed_alone_reservo_has_them_all() {
    let arguments = ["tree", "--package=reservo-server", "--edges=normal", "--prefix=none"];
    let tree = cargo::output(cargo::command().args(arguments)).unwrap();
    for library in ["minijinja", "prometheus-client", "jsonwebtoken", "tokio-postgres"] {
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

#[test]
fn without_files_it_reads_a_venue_in_utf_8_and_says_what_it_lacks() {
    let site = Site::stdio_only().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str, venue: &[u8]| {
        fs::write(folder.path().join("reservo.toml"), venue).unwrap();
        let mut reservo = site.command(site.reservo());
        let output = reservo.arg(command).arg("--venue").arg(folder.path()).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("--features files"), "{printed}");
        (output.status.success(), printed)
    };

    let venue =
        "\u{feff}name = 'Café'\r\n[[rooms]]\r\nname = 'A'\r\ncapacity = 1\r\nrate_cents = 1";
    let (succeeded, printed) = run("check", venue.as_bytes());
    assert!(succeeded && printed.starts_with("Café: 1 room"), "{printed}");

    let (succeeded, printed) = run("serve", venue.as_bytes());
    assert!(succeeded && printed.contains("read once"), "{printed}");

    let (succeeded, printed) = run("check", b"name = 'Caf\xe9'");
    assert!(!succeeded && printed.contains("reservo.toml: it is not UTF-8"), "{printed}");
}
