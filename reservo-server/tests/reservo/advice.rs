//! The domain's advice reaches users with the command, flag or argument that it takes.

use std::fs;

use serde_json::json;

use crate::site::{Site, call};

#[test]
fn a_command_s_error_names_the_command_or_flag_to_try() {
    let site = Site::new();
    site.run("member add ana@example.com").unwrap();
    site.run("backup old.db").unwrap();
    site.run("--db old.db move --to new.db").unwrap();
    site.run("backup read-only.db").unwrap();
    let mut permissions = site.path("read-only.db").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(site.path("read-only.db"), permissions).unwrap();
    site.save("short.db", "no database");

    for (command, advice) in [
        ("member add ana@example.com", "`member set` changes one."),
        ("member remove bo@example.com", "An operator adds one with `reservo member add`."),
        ("token revoke tk_unknown", "`reservo token list` shows those that do"),
        ("--db . check", "Name a file in it with --db."),
        ("--db short.db/inside.db member list", "Name another with --db."),
        ("--db read-only.db check", "or name a copy of it with --db."),
        ("--db short.db check", "Restore a backup, or name another with --db."),
        ("--db short.db backup copy.db", "Restore a backup, or name another with --db."),
        ("--db old.db check", "a working copy of this one with `reservo backup`."),
    ] {
        let error = site.run(command).unwrap_err();
        assert!(error.contains(advice), "{command}: {error}");
    }
}

#[tokio::test]
async fn a_tool_s_error_names_the_argument_or_command_to_try() {
    let site = Site::new();
    let host = site.host().await;
    let model = host.seats().model;
    call(&model, "book_room", site.studio(3, "10:30")).await.unwrap();

    for (more_arguments, advice) in [
        (json!({ "repeat": "daily", "count": 2 }), "pass `skip_conflicts: true`."),
        (json!({ "max_price_cents": 1 }), "The limit is `max_price_cents`."),
        (json!({ "max_price_cents": 0 }), "`max_price_cents`. If no limit was meant"),
        (json!({ "member": "bo@example.com" }), "`reservo member add`."),
    ] {
        let mut arguments = site.studio(2, "10:00");
        for (name, value) in more_arguments.as_object().unwrap() {
            arguments[name] = value.clone();
        }
        let error = call(&model, "book_room", arguments).await.unwrap_err();
        assert!(error.contains(advice), "{error}");
    }
}
