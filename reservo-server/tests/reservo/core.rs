//! The quote, the policies and the prompt. None needs the database.

use mcp_host::{Error, Revision, Seats};
use mcp_protocol::{Content, Role};
use serde_json::json;

use crate::site::{Site, builder, call};

const POLICY: &str = "reservo://policies/cancellation-policy";

#[tokio::test]
async fn they_work_on_every_revision_while_the_database_is_damaged() {
    let site = Site::new();
    std::fs::write(site.path("reservo.db"), "not a database").unwrap();
    for &revision in Revision::ALL {
        let host = builder().revision(revision).spawn(site.command()).await.unwrap();
        assert_eq!(host.revision(), revision);
        assert_eq!(host.server().unwrap().name, "reservo-mcp-server");
        let Seats { model, application, user } = host.seats();
        let quote =
            call(&model, "get_quote", json!({ "room": "Focus", "tier": "pro", "hours": 3 })).await;
        assert_eq!(quote.unwrap(), json!({ "price_cents": 6000, "currency": "USD" }));
        let policy = application.read_resource(POLICY).await.unwrap();
        assert!(policy[0].as_text().unwrap().contains("24 hours"));
        assert_eq!(user.get_prompt("plan_booking", &[]).await.unwrap().messages.len(), 2);
        let failure = call(&model, "list_bookings", json!({})).await.unwrap_err();
        assert!(failure.contains("reservo.db is damaged"), "{failure}");
    }
    assert_eq!(std::fs::read(site.path("reservo.db")).unwrap(), b"not a database");
}

#[tokio::test]
async fn rooms_and_tiers_are_offered_as_enums_and_matched_loosely() {
    let site = Site::new();
    let model = site.host().await.seats().model;
    let tools = model.tools().await.unwrap();
    let quote = tools.iter().find(|tool| tool.name == "get_quote").unwrap();
    assert_eq!(
        quote.input_schema["properties"]["room"]["enum"],
        json!(["Focus", "Studio", "Boardroom"])
    );
    assert!(tools.iter().all(|tool| tool.output_schema.is_some() && tool.annotations.is_some()));

    let quote =
        call(&model, "get_quote", json!({ "room": " fócus", "tier": "PRO", "hours": "3" })).await;
    assert_eq!(quote.unwrap()["price_cents"], 6000);
    assert!(!site.path("reservo.db").exists());
}

#[tokio::test]
async fn plan_booking_takes_a_room_a_placeholder_or_nothing() {
    let user = Site::new().host().await.seats().user;
    for (room, opening) in [
        ("studio", "Help me book Studio."),
        ("$1", "Help me book $1."),
        ("", "Help me choose a room"),
    ] {
        let messages = user.get_prompt("plan_booking", &[("room", room)]).await.unwrap().messages;
        let text = messages[0].content.as_text().unwrap();
        assert_eq!(messages[0].role, Role::User, "{text}");
        assert!(text.starts_with(opening), "{text}");
        assert!(text.contains("get_quote"), "{text}");
        let Content::Resource(attached) = &messages[1].content else { panic!("{messages:?}") };
        assert_eq!(attached.resource.uri, POLICY);
    }
    let Err(Error::Server(error)) = user.get_prompt("plan_booking", &[("room", "Attic")]).await
    else {
        panic!("an unknown room should be refused")
    };
    assert_eq!(error.code, -32602);
    assert!(error.message.contains("Focus, Studio, Boardroom"));
    assert_eq!(user.complete_argument("plan_booking", "room", "st").await.unwrap(), ["Studio"]);
}
