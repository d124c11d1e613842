//! Real bookings, through the tools.

use mcp_host::{Revision, Seats, User};
use mcp_protocol::{
    JsonObject,
    elicitation::{Action, ElicitResult},
};
use serde_json::json;
use tokio::task::JoinSet;

use crate::site::{Site, builder, call};

#[tokio::test]
async fn a_booking_is_made_once_outlives_its_process_and_is_refunded_once() {
    let site = Site::new();
    let arguments =
        json!({ "room": "Focus", "start": site.time(3, "10:00"), "hours": 3, "title": "Plan" });
    let first =
        call(&site.host().await.seats().model, "book_room", arguments.clone()).await.unwrap();
    assert_eq!(first["total_cents"], 7500);
    assert_eq!(first["already_booked"], false);
    assert!(first["bookings"][0]["end"].as_str().unwrap().starts_with(&site.time(3, "13:00:00")));

    let model = site.host().await.seats().model;
    let again = call(&model, "book_room", arguments).await.unwrap();
    assert_eq!(again["bookings"], first["bookings"]);
    assert_eq!(again["already_booked"], true);
    assert_eq!(
        call(&model, "list_bookings", json!(null)).await.unwrap()["bookings"],
        first["bookings"]
    );

    let cancel = json!({ "booking_id": first["bookings"][0]["booking_id"] });
    for already in [false, true] {
        let cancelled = call(&model, "cancel_booking", cancel.clone()).await.unwrap();
        assert_eq!(cancelled["refund_cents"], 7500);
        assert_eq!(cancelled["already_cancelled"], already);
    }
    assert_eq!(call(&model, "list_bookings", json!({})).await.unwrap()["bookings"], json!([]));
}

#[tokio::test]
async fn the_tier_is_never_an_argument() {
    let site = Site::new();
    let arguments =
        json!({ "room": "Focus", "start": site.time(3, "10:00"), "hours": 3, "tier": "pro" });
    let refusal = call(&site.host().await.seats().model, "book_room", arguments).await.unwrap_err();
    assert!(refusal.starts_with("There is no argument `tier`"), "{refusal}");
}

#[tokio::test]
async fn a_client_that_cannot_ask_must_accept_the_fee() {
    let site = Site::new();
    let model = site.host().await.seats().model;
    let soon = json!({ "room": "Focus", "start": site.time(0, "15:00"), "hours": 1 });
    let booked = call(&model, "book_room", soon).await;
    let id = &booked.unwrap()["bookings"][0]["booking_id"];

    let preview = call(&model, "cancel_booking", json!({ "booking_id": id, "preview": "true" }))
        .await
        .unwrap();
    assert_eq!(preview["fee_cents"], 1250);
    assert_eq!(preview["bookings"][0]["status"], "confirmed");
    let refusal = call(&model, "cancel_booking", json!({ "booking_id": id })).await.unwrap_err();
    assert!(refusal.contains("12.50 USD"), "{refusal}");
    assert!(refusal.contains("accept_fee"), "{refusal}");
    let cancelled = call(&model, "cancel_booking", json!({ "booking_id": id, "accept_fee": true }))
        .await
        .unwrap();
    assert_eq!(cancelled["fee_cents"], 1250);
    assert_eq!(cancelled["bookings"][0]["status"], "cancelled");
}

#[tokio::test]
async fn eight_processes_racing_in_a_new_database_give_one_booking_and_seven_clashes() {
    for _ in 0..5 {
        let site = Site::new();
        let mut models = Vec::new();
        let mut race = JoinSet::new();
        for _ in 0..8 {
            models.push(site.host().await.seats().model);
        }
        for (index, model) in (1..).zip(models) {
            let arguments = json!({
                "room": "Focus",
                "start": site.time(3, "10:00"),
                "hours": f64::from(index) / 2.0,
            });
            race.spawn(async move { call(&model, "book_room", arguments).await });
        }
        let clashes: Vec<String> =
            race.join_all().await.into_iter().filter_map(Result::err).collect();
        assert_eq!(clashes.len(), 7, "{clashes:?}");
        assert!(clashes.iter().all(|clash| clash.contains("is not free")), "{clashes:?}");
    }
}

#[tokio::test]
async fn a_client_that_can_ask_is_asked_about_a_fee_whatever_the_model_says() {
    let site = Site::new();
    let (_server, url) = site.serve_http().await;
    for revision in [Revision::V2025_06_18, Revision::V2025_11_25, Revision::V2026_07_28] {
        let host = || builder().revision(revision).answers(User);
        for host in [host().spawn(site.command()).await, host().http(&url).await] {
            let Seats { model, user, .. } = host.unwrap().seats();
            let soon = json!({ "room": "Focus", "start": site.time(0, "15:00"), "hours": 1 });
            let booked = call(&model, "book_room", soon).await.unwrap();
            assert_eq!(booked["already_booked"], false);
            let cancel = async |action| {
                let arguments = json!({
                    "booking_id": booked["bookings"][0]["booking_id"],
                    "accept_fee": true,
                });
                let answer = async {
                    let asked = user.next_question().await.unwrap();
                    assert!(asked.question().message.contains("a fee of 12.50 USD"));
                    let content = JsonObject::from_iter([("confirm".into(), true.into())]);
                    asked.answer(ElicitResult::new(action).content(content));
                };
                let (result, ()) = tokio::join!(call(&model, "cancel_booking", arguments), answer);
                result
            };
            assert!(cancel(Action::Decline).await.unwrap_err().contains("Nothing was cancelled"));
            let cancelled = cancel(Action::Accept).await.unwrap();
            assert_eq!(cancelled["fee_cents"], 1250);
            assert_eq!(cancelled["already_cancelled"], false);
        }
    }
}
