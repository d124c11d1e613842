//! A real venue as its members' hosts see it.

use std::process::Stdio;

use mcp_protocol::{resources::ResourceUpdated, tools::ToolListChanged};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::site::{Site, builder, call};

fn rooms(names: impl IntoIterator<Item = String>) -> String {
    names
        .into_iter()
        .map(|name| format!("[[rooms]]\nname = '{name}'\ncapacity = 4\nrate_cents = 1000\n"))
        .collect()
}

#[tokio::test]
async fn the_seven_tools_stay_under_12_kb_for_a_small_venue_and_a_large_one() {
    let site = Site::new();
    for count in [3, 30, 500] {
        site.save("reservo.toml", rooms((0..count).map(|number| format!("Meeting room {number}"))));
        let host = site.host_with("--venue reservo.toml").await;
        let tools = host.seats().model.tools().await.unwrap();
        let bytes = serde_json::to_string(&tools).unwrap().len();
        assert!(tools.len() == 7 && bytes < 11_800, "{count} rooms: {bytes} bytes");
    }
}

#[tokio::test]
async fn a_model_searches_books_a_series_moves_one_and_asks_what_cancelling_costs() {
    let site = Site::new();
    site.run("member add ana@example.com --tier pro").unwrap();
    let host = site.host_with("--member ana@example.com").await;
    let model = host.seats().model;
    let venue = call(&model, "get_venue", json!({})).await.unwrap();
    assert_eq!((&venue["member"], &venue["tier"]), (&json!("ana@example.com"), &json!("pro")));

    let wish = json!({ "hours": 1, "date": site.date(3), "from": "14:00", "people": 5 });
    let offer = &call(&model, "find_rooms", wish).await.unwrap()["options"][0];
    assert_eq!((&offer["room"], &offer["price_cents"]), (&json!("Studio"), &json!(3200)));

    let weekly = json!({
        "room": offer["room"],
        "start": offer["start"],
        "hours": 1,
        "repeat": "weekly",
        "count": 8,
    });
    let booked = call(&model, "book_room", weekly).await.unwrap();
    assert_eq!(booked["total_cents"], 8 * 3200);

    let id = &booked["bookings"][6]["booking_id"];
    let moved = call(
        &model,
        "change_booking",
        json!({ "booking_id": id, "start": site.time(45, "15:00") }),
    )
    .await
    .unwrap();
    assert!(
        moved["difference_cents"] == 0
            && moved["booking"]["end"].as_str().unwrap().contains("T16:00")
    );

    let asked = json!({ "booking_id": id, "scope": "following", "preview": true });
    assert_eq!(call(&model, "cancel_booking", asked).await.unwrap()["refund_cents"], 2 * 3200);
    assert_eq!(
        call(&model, "list_bookings", json!({})).await.unwrap()["bookings"]
            .as_array()
            .unwrap()
            .len(),
        8
    );
}

#[tokio::test]
async fn a_subscriber_hears_of_another_process_s_booking_and_not_whose_it_is() {
    let site = Site::new();
    site.run("member add ben@example.com").unwrap();
    let (ben, operator) = (site.host_with("--member ben@example.com").await, site.host().await);
    let uri = |days, room| format!("reservo://schedule/{}?room={room}", site.date(days));
    let application = ben.seats().application;
    let mut watch = ben
        .watch_items(ResourceUpdated, &[&uri(2, "Studio"), &uri(3, "Focus"), &uri(3, "studio")])
        .await
        .unwrap();

    let mut secret = site.studio(3, "10:00");
    secret["title"] = "Merger".into();
    let booked = call(&operator.seats().model, "book_room", secret).await.unwrap();
    assert_eq!(watch.next().await.unwrap().uri, uri(3, "studio"));

    let read =
        serde_json::to_value(application.read_resource(&uri(3, "studio")).await.unwrap()).unwrap();
    let day: Value = serde_json::from_str(read[0]["text"].as_str().unwrap()).unwrap();
    let booking = &booked["bookings"][0];
    assert_eq!(
        day["rooms"][0]["busy"],
        json!([{ "start": booking["start"], "end": booking["end"] }])
    );

    let calendar = format!("reservo://bookings/{}", booking["booking_id"].as_str().unwrap());
    application.read_resource(&calendar).await.unwrap_err();
    let own = operator.seats().application.read_resource(&calendar).await.unwrap();
    assert!(format!("{own:?}").contains("SUMMARY:Merger"));
}

#[tokio::test]
async fn an_edit_applies_while_serving_and_a_broken_one_keeps_the_last_good_venue() {
    let site = Site::new();
    site.save("reservo.toml", rooms(["Old".to_owned()]));
    std::fs::create_dir(site.path("prompts")).unwrap();
    site.save("prompts/standup.md", "Book the usual room.");
    let mut command = tokio::process::Command::from(site.command());
    command.arg("--venue").arg(site.path("reservo.toml"));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap();
    let host = builder()
        .connect((child.stdout.take().unwrap(), child.stdin.take().unwrap()))
        .await
        .unwrap();
    let seats = host.seats();
    assert!(seats.user.prompts().await.unwrap().iter().any(|prompt| prompt.name == "standup"));

    let mut watch = host.watch(ToolListChanged).await.unwrap();
    site.save("reservo.toml", rooms(["Ático 1/2".to_owned()]));
    watch.next().await.unwrap();
    let listed: Vec<_> = seats
        .application
        .resources()
        .await
        .unwrap()
        .into_iter()
        .map(|it| it.uri)
        .filter(|uri| uri.contains("rooms"))
        .collect();
    assert_eq!(listed, ["reservo://rooms/%C3%81tico%201%2F2"]);
    seats.application.read_resource(&listed[0]).await.unwrap();

    site.save("reservo.toml", "\ncolour = 'red'");
    let mut warnings = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(warnings.next_line().await.unwrap().unwrap().contains("Old is no longer a room"));
    let warning = warnings.next_line().await.unwrap().unwrap();
    assert!(warning.contains("reservo.toml:2"), "{warning}");
    call(&seats.model, "get_quote", json!({ "room": "atico 1/2", "tier": "basic", "hours": 1 }))
        .await
        .unwrap();
}
