//! Edits of the venue file under a running server.

use serde_json::json;

use crate::site::{Site, call};

const STUDIO: &str = "[[rooms]]\nname = 'Studio'\ncapacity = 4\nrate_cents = 2500\n";

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_half_written_file_is_not_served() {
    use std::{io::Write, time::Duration};

    let site = Site::new();
    site.save("reservo.toml", STUDIO.replace("2500", "2400"));
    let (_server, host, _) = site.serve_venue().await;
    let mut changes = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();

    let mut file = std::fs::File::create(site.path("reservo.toml")).unwrap();
    file.write_all(STUDIO.trim_end_matches("00\n").as_bytes()).unwrap();
    // The writer's pause is the input here. It is longer than a file takes to count as settled.
    let _ = tokio::time::timeout(Duration::from_secs(1), changes.next()).await;
    let quote = async || {
        let arguments = json!({ "room": "Studio", "tier": "basic", "hours": 1 });
        call(&host.seats().model, "get_quote", arguments).await.unwrap()["price_cents"].take()
    };
    assert_eq!(quote().await, 2400);
    file.write_all(b"00\n").unwrap();
    drop(file);
    changes.next().await.unwrap();
    assert_eq!(quote().await, 2500);
}

#[tokio::test]
async fn the_log_and_check_say_whom_an_edit_affects() {
    let site = Site::new();
    let venue = |settings: &str| format!("{settings}\n{STUDIO}");
    site.save("reservo.toml", venue("timezone = 'UTC'"));
    site.run("member add ana@example.com --tier pro").unwrap();
    let (_server, host, mut log) = site.serve_venue().await;
    let mut for_ana = site.studio(5, "12:00");
    for_ana["member"] = "ana@example.com".into();
    call(&host.seats().model, "book_room", for_ana).await.unwrap();

    let closure = format!("timezone = 'UTC'\n[[closures]]\nfrom = {}", site.date(5));
    for (edit, effect) in [
        ("timezone = 'Etc/GMT-2'", "the time zone has changed"),
        ("timezone = 'UTC'\n[[tiers]]\nname = 'plus'", "on the tier \"pro\""),
        (&closure, "closed now"),
    ] {
        site.save("reservo.toml", venue(edit));
        let checked = site.run("check --venue reservo.toml").unwrap();
        assert!(checked.contains(effect), "{checked}");
        assert!(checked.contains("ana@example.com"), "{checked}");
        let logged = log.next_line().await.unwrap().unwrap();
        assert!(logged.contains(effect), "{logged}");
        assert!(logged.contains("ana@example.com"), "{logged}");
    }
    let listed = call(&host.seats().model, "list_bookings", json!({})).await.unwrap();
    assert!(listed["bookings"][0]["note"].as_str().unwrap().contains("room is closed"));
}

#[test]
fn check_names_each_file_in_the_prompts_folder_that_is_not_served() {
    let site = Site::new();
    site.run("init").unwrap();
    std::fs::create_dir(site.path("prompts")).unwrap();
    for name in ["served.md", "notes.txt", ".draft.md"] {
        site.save(&format!("prompts/{name}"), "Book a room.");
    }
    let checked = site.run("check --venue reservo.toml").unwrap();
    assert!(checked.contains("notes.txt: its name does not end in .md"), "{checked}");
    assert!(checked.contains(".draft.md"), "{checked}");
    assert!(!checked.contains("served.md"), "{checked}");
}
