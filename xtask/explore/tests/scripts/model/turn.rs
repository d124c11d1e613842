//! The loop: calls, their results, and the user's yes.

use super::mock::{Mock, Reply, assert_in_order, booking, quote, run};

const QUESTION: &str = "book_room is not marked read-only. Run it? (yes/no)>";
/// How a booking's id starts.
const BOOKING_ID: &str = "\"bk_";

fn quotes_and_books() -> Mock {
    Mock::start([
        Reply::call("get_quote", &quote(3)),
        Reply::text("It is 60 dollars."),
        Reply::call("book_room", &booking()),
        Reply::text("That is all."),
    ])
}

#[test]
fn the_model_quotes_unasked_and_books_after_a_yes() {
    let mock = quotes_and_books();
    let run = mock.explore("say How much?\nsay Book it.\nyes\ncall list_bookings\n");

    assert!(run.succeeded, "{run:?}");
    let shown = [
        &format!("MODEL calls get_quote {}", quote(3)),
        "6000",
        "MODEL said:\n  It is 60 dollars.",
        &format!("MODEL calls book_room {}", booking()),
        QUESTION,
        BOOKING_ID,
        "That is all.",
        "called list_bookings",
        BOOKING_ID,
    ];
    assert_in_order(&run.stdout, &shown);
    assert_eq!(run.stdout.matches("(yes/no)").count(), 1, "{}", run.stdout);

    let requests = mock.requests();
    assert_eq!(requests.len(), 4);
    assert!(requests[1].last_text().contains("6000"));
    assert!(requests[3].last_text().contains(BOOKING_ID));
    let roles = ["system", "user", "assistant", "tool", "assistant", "user", "assistant", "tool"];
    assert_eq!(requests[3].roles(), roles);
}

#[test]
fn anything_but_a_yes_books_nothing() {
    for answer in ["no", "", "maybe"] {
        let mock = Mock::start([Reply::call("book_room", &booking()), Reply::text("As you wish.")]);
        let run = mock.explore(&format!("say Book it.\n{answer}\ncall list_bookings\n"));

        assert_in_order(&run.stdout, &[QUESTION, "As you wish.", "called list_bookings"]);
        assert!(!run.stdout.contains(BOOKING_ID), "{}", run.stdout);
        assert_eq!(mock.requests()[1].last_text(), "Not run: the user declined this call.");
    }
}

#[test]
fn the_end_of_the_input_is_a_no() {
    let mock = Mock::start([Reply::call("book_room", &booking()), Reply::text("As you wish.")]);
    mock.explore("say Book it.\n");
    assert_eq!(mock.requests()[1].last_text(), "Not run: the user declined this call.");
}

#[test]
fn each_call_of_one_reply_gets_its_own_result() {
    let one_hour = quote(1).to_string();
    let two_hours = quote(2).to_string();
    let both = Reply::calls(&[("get_quote", &one_hour), ("get_quote", &two_hours)]);
    let mock = Mock::start([both, Reply::text("Done.")]);
    mock.explore("say Compare.\n");

    let requests = mock.requests();
    let results = &requests[1].messages()[3..];
    assert_eq!(results.len(), 2);
    assert_in_order(&results[0].to_string(), &["2000", "call_0"]);
    assert_in_order(&results[1].to_string(), &["4000", "call_1"]);
}

#[test]
fn the_demo_quotes_and_books_through_the_same_loop() {
    let mock = quotes_and_books();
    let run = run(mock.command().arg("--demo"), "");

    assert!(run.succeeded, "{run:?}");
    let shown = [
        "The model is real: tiny",
        "USER picked /plan_booking",
        "APPLICATION attached reservo://policies/cancellation-policy",
        "MODEL calls get_quote",
        "yes (scripted)",
        BOOKING_ID,
        "The model got a quote and booked a room.",
    ];
    assert_in_order(&run.stdout, &shown);
}

#[test]
fn the_demo_does_not_take_the_model_s_word_for_a_booking() {
    let mock = Mock::start([Reply::text("It is free."), Reply::text("I have booked it.")]);
    let run = run(mock.command().arg("--demo"), "");
    assert_in_order(&run.stdout, &["I have booked it.", "no room was booked."]);
}

#[test]
fn the_demo_s_scripted_yes_is_for_no_other_server() {
    let mock = Mock::start([]);
    let run = run(mock.command().args(["--demo", &mock.url]), "");
    assert!(run.stderr.contains("cannot be used with"), "{run:?}");
}
