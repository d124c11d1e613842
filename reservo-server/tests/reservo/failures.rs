//! A killed process, a full disk and a locked database.

use serde_json::json;
use tokio::task::JoinSet;

use crate::site::{Site, builder, call};

#[tokio::test]
async fn every_acknowledged_booking_survives_sigkill_under_load() {
    let site = Site::new();
    let (mut server, url) = site.serve_http().await;
    let host = builder().http(&url).await.unwrap();
    let (sender, mut acknowledged) = tokio::sync::mpsc::unbounded_channel();
    let mut load = JoinSet::new();
    for hour in 10..18 {
        let wishes: Vec<_> = (1..300).map(|day| site.studio(day, &format!("{hour}:00"))).collect();
        let model = host.seats().model;
        let sender = sender.clone();
        // Each says whether the kill cut it off.
        load.spawn(async move {
            for wish in wishes {
                let Ok(result) = model.call_tool("book_room", wish).await else { return true };
                let booked: serde_json::Value = result.data().unwrap();
                let id = booked["bookings"][0]["booking_id"].as_str().unwrap();
                sender.send(id.to_owned()).unwrap();
            }
            false
        });
    }
    drop(sender);

    let mut ids = Vec::new();
    while let Some(id) = acknowledged.recv().await {
        ids.push(id);
        if ids.len() == 100 {
            server.start_kill().unwrap();
        }
    }
    assert!(load.join_all().await.contains(&true), "the kill came after the load");
    let stored = site.run("export --format csv").unwrap();
    assert!(ids.iter().all(|id| stored.contains(id)));
    site.run("check").unwrap();
}

#[cfg(unix)]
#[tokio::test]
async fn a_full_disk_is_named_and_leaves_no_part_of_a_series() {
    let site = Site::new();
    site.run("member list").unwrap();
    let host = builder().spawn(site.on_a_small_disk()).await.unwrap();

    let mut long = site.studio(1, "10:00");
    long["repeat"] = "daily".into();
    long["count"] = 360.into();
    long["title"] = "€".repeat(200).into();
    let refusal = call(&host.seats().model, "book_room", long).await.unwrap_err();
    assert!(refusal.contains("full"), "{refusal}");
    assert_eq!(site.run("export --format csv").unwrap().lines().count(), 1);
}

#[tokio::test]
async fn a_locked_database_is_named_and_works_again_once_it_is_free() {
    let site = Site::new();
    let host = site.host().await;
    let model = host.seats().model;
    call(&model, "list_bookings", json!({})).await.unwrap();
    let other = rusqlite::Connection::open(site.path("reservo.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let refusal = call(&model, "book_room", site.studio(1, "10:00")).await.unwrap_err();
    assert!(refusal.contains("locked"), "{refusal}");
    drop(other);
    assert_eq!(
        call(&model, "book_room", site.studio(1, "10:00")).await.unwrap()["already_booked"],
        false
    );
}
