//! Paths and settings as they come from a host, with no shell in between.

use std::fs;

use serde_json::{Value, json};

use crate::site::Site;

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder_in_every_path() {
    let site = Site::new();
    let home = site.path("home");
    fs::create_dir(&home).unwrap();
    site.save("home/m.csv", "email\nana@example.com");
    let variables =
        [("HOME", home.to_str().unwrap()), ("RESERVO_DB", "~/r.db"), ("RESERVO_VENUE", "~/venue")];
    for command in [
        "init ~/venue",
        "member import ~/m.csv",
        "backup ~/copy.db",
        "--db ~/other.db restore ~/copy.db",
        "move --to ~/new.db",
    ] {
        let (succeeded, said) = site.run_with(&variables, &command.split(' ').collect::<Vec<_>>());
        assert!(succeeded, "{command}: {said}");
    }
    for name in ["venue/reservo.toml", "r.db", "copy.db", "other.db", "new.db"] {
        assert!(home.join(name).exists(), "{name}");
    }
    assert!(!site.path("~").exists());
}

#[test]
fn another_shorthand_is_refused_and_never_becomes_a_folder() {
    let site = Site::new();
    for path in [
        "$HOME/r.db",
        "${workspaceFolder}/r.db",
        "%APPDATA%/r.db",
        "%ProgramFiles(x86)%/r.db",
        "${env:HOME}/r.db",
        " ~/r.db",
        "~ana/r.db",
        "data/$USER/r.db",
        "\"~/r.db\"",
    ] {
        let (succeeded, said) = site.run_with(&[], &["--db", path, "member", "list"]);
        assert!(!succeeded, "{path}: {said}");
        assert!(said.contains("only a shell would expand"), "{path}: {said}");
    }
    assert_eq!(fs::read_dir(site.path("")).unwrap().count(), 0);
    for name in ["~draft.db", "100%/a$b.db", "a%20b%20c.db"] {
        assert!(site.run_with(&[], &["--db", name, "member", "list"]).0, "{name}");
    }
}

#[test]
fn a_database_in_a_folder_that_is_really_named_so_opens_with_a_warning() {
    for folder in ["~", "$HOME"] {
        let site = Site::new();
        site.run("member add ana@example.com").unwrap();
        fs::create_dir(site.path(folder)).unwrap();
        fs::rename(site.path("reservo.db"), site.path(folder).join("r.db")).unwrap();
        let (_, said) = site.run_with(
            &[("HOME", "/nowhere")],
            &["--db", &format!("{folder}/r.db"), "member", "list"],
        );
        assert!(said.contains("ana@example.com"), "{said}");
        assert!(said.contains("really named"), "{said}");
    }
}

#[test]
fn a_host_s_entry_refers_to_the_password_in_the_host_s_own_way() {
    let site = Site::new();
    let url = "postgres://me:hunter2@db.example/rooms?sslmode=verify-full&sslrootcert=ca.pem";
    let entry = |host: &str| site.run(&format!("--db {url} config {host}")).unwrap();
    let parsed = |host| entry(host).parse::<Value>().unwrap();
    assert_eq!(
        parsed("claude-code")["mcpServers"]["reservo"]["env"],
        json!({ "PGPASSWORD": "${PGPASSWORD}" })
    );
    assert_eq!(
        parsed("cursor")["mcpServers"]["reservo"]["env"],
        json!({ "PGPASSWORD": "${env:PGPASSWORD}" })
    );
    let vscode = parsed("vscode");
    let reference = format!("${{input:{}}}", vscode["inputs"][0]["id"].as_str().unwrap());
    assert_eq!(vscode["servers"]["reservo"]["env"]["PGPASSWORD"], reference);
    assert!(entry("codex").contains(r#"env_vars = ["PGPASSWORD"]"#));
    assert!(!entry("claude-desktop").contains("=ca.pem"));
}

#[test]
fn a_host_s_entry_keeps_what_the_environment_said_of_tls() {
    let arguments = ["--db", "postgres://me@db.example/rooms", "config", "cursor"];
    let (_, said) = Site::new()
        .run_with(&[("PGSSLMODE", "verify-full"), ("PGSSLROOTCERT", "system")], &arguments);
    assert!(said.contains("rooms?sslmode=verify-full&sslrootcert=system"), "{said}");
}

#[cfg(unix)]
#[test]
fn the_usage_lines_do_not_depend_on_the_program_s_file_name() {
    use std::os::unix::process::CommandExt;
    let help =
        Site::new().command().arg0("reservo.exe").args(["member", "--help"]).output().unwrap();
    assert!(String::from_utf8(help.stdout).unwrap().contains("Usage: reservo member"));
}
