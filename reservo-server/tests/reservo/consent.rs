//! What the user is asked, and hosts that only pretend to ask.

use mcp_host::{Seats, User};
use mcp_protocol::elicitation::{Action, ElicitResult};
use serde_json::{Value, json};

use crate::site::{Site, builder, call};

async fn asking_host(site: &Site, arguments: &[&str]) -> Seats {
    let mut command = site.command();
    command.args(arguments);
    builder().answers(User).spawn(command).await.unwrap().seats()
}

/// Calls `tool`, gives `answer` if the user is asked, and returns the question with the result.
async fn call_answering(
    seats: &Seats,
    tool: &str,
    arguments: Value,
    answer: ElicitResult,
) -> (Option<String>, Result<Value, String>) {
    let mut result = std::pin::pin!(call(&seats.model, tool, arguments));
    tokio::select! {
        result = &mut result => (None, result),
        Some(asked) = seats.user.next_question() => {
            let question = asked.question().message.clone();
            asked.answer(answer);
            (Some(question), result.await)
        }
    }
}

async fn book(seats: &Seats, arguments: Value) -> Value {
    let booked = call(&seats.model, "book_room", arguments).await.unwrap();
    json!({ "booking_id": booked["bookings"][0]["booking_id"] })
}

fn yes() -> ElicitResult {
    ElicitResult::accept([("confirm", true)])
}

fn no() -> ElicitResult {
    ElicitResult::new(Action::Decline)
}

#[tokio::test]
async fn a_host_that_shows_no_form_has_a_way_on() {
    let site = Site::new();
    let seats = asking_host(&site, &[]).await;
    let mut cancel = book(&seats, site.studio(0, "15:00")).await;
    cancel["accept_fee"] = true.into();
    for answer in [no(), ElicitResult::new(Action::Cancel), ElicitResult::new(Action::Accept)] {
        let refusal =
            call_answering(&seats, "cancel_booking", cancel.clone(), answer).await.1.unwrap_err();
        assert!(refusal.contains("may not have shown"), "{refusal}");
        assert!(refusal.contains("--no-forms"), "{refusal}");
    }

    let seats = asking_host(&site, &["serve", "--no-forms"]).await;
    let (question, cancelled) = call_answering(&seats, "cancel_booking", cancel, no()).await;
    assert_eq!(question, None);
    assert_eq!(cancelled.unwrap()["fee_cents"], 2000);
    assert!(site.run("config cursor --no-forms").unwrap().contains("--no-forms"));
}

#[tokio::test]
async fn a_cancellation_with_no_refund_says_that_nothing_more_is_owed() {
    let site = Site::new();
    let seats = asking_host(&site, &[]).await;
    let cancel = book(&seats, site.studio(0, "10:30")).await;
    let (question, _) = call_answering(&seats, "cancel_booking", cancel, yes()).await;
    assert!(question.unwrap().contains("nothing more is owed"));
}

#[tokio::test]
async fn an_operator_is_asked_before_another_member_s_booking_is_moved_or_cancelled() {
    let site = Site::new();
    site.run("member add ana@example.com").unwrap();
    let seats = asking_host(&site, &[]).await;
    let own = book(&seats, site.studio(5, "15:00")).await;
    assert_eq!(call_answering(&seats, "cancel_booking", own, no()).await.0, None);

    let mut for_ana = site.studio(5, "10:00");
    for_ana["member"] = "ana@example.com".into();
    let cancel = book(&seats, for_ana.clone()).await;
    let mut change = cancel.clone();
    change["hours"] = 2.into();
    for (tool, arguments) in [("change_booking", change), ("cancel_booking", cancel)] {
        let before = site.run("export --format csv").unwrap();
        let (question, refused) = call_answering(&seats, tool, arguments.clone(), no()).await;
        assert!(question.unwrap().contains("ana@example.com's booking"));
        assert!(refused.is_err());
        assert_eq!(site.run("export --format csv").unwrap(), before);
        call_answering(&seats, tool, arguments, yes()).await.1.unwrap();
    }

    // A host that cannot ask goes ahead.
    let cancel = book(&seats, for_ana).await;
    call(&site.host().await.seats().model, "cancel_booking", cancel).await.unwrap();
}

#[tokio::test]
async fn an_operator_who_has_signed_in_is_asked_too_and_the_booking_s_own_member_is_not() {
    let site = Site::new();
    let ana_token = site.enrol("ana@example.com");
    let operator_token = site.enrol("bo@example.com");
    site.run("member set bo@example.com --operator").unwrap();
    let (_server, url) = site.serve_with(&[]).await;
    let sign_in = async |token| builder().answers(User).token(token).http(&url).await.unwrap();
    let ana = sign_in(&ana_token).await.seats();
    let operator = sign_in(&operator_token).await.seats();

    let mut change = book(&ana, site.studio(5, "10:00")).await;
    change["hours"] = 2.into();
    let (question, refused) =
        call_answering(&operator, "change_booking", change.clone(), no()).await;
    assert!(question.unwrap().contains("ana@example.com's booking"));
    assert!(refused.is_err());

    let (question, changed) = call_answering(&ana, "change_booking", change, no()).await;
    assert_eq!(question, None);
    assert_eq!(changed.unwrap()["booking"]["hours"], 2.0);
}
