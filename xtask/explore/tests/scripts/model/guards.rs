//! A model that loops, invents a tool, garbles a call, or cannot call at all.

use axum::http::StatusCode;
use serde_json::json;

use super::mock::{Mock, Reply, assert_in_order, booking, quote, run};

#[test]
fn a_model_that_repeats_a_call_is_told_so_and_then_stopped() {
    let mock = Mock::start((0..20).map(|_| Reply::call("get_quote", &quote(3))));
    let run = mock.explore("say How much?\n");

    assert!(!run.succeeded);
    let told = "Not run: this repeats an earlier call";
    let stopped = "error: the model was stopped, as it keeps making the same call of get_quote";
    assert_in_order(&run.stdout, &["6000", told, told, stopped]);
    assert_eq!(mock.requests().len(), 4);
}

#[test]
fn after_a_stopped_turn_every_call_has_a_result() {
    let mut replies = Vec::from_iter((0..4).map(|_| Reply::call("get_quote", &quote(3))));
    replies.push(Reply::text("Sorry."));
    let mock = Mock::start(replies);
    mock.explore("say How much?\nsay Stop that.\n");

    let requests = mock.requests();
    assert!(requests[4].roles().ends_with(&["assistant", "tool", "user"]));
    let texts = requests[4].texts();
    assert_eq!(texts[texts.len() - 2], "Not run: the turn was stopped.");
}

#[test]
fn a_model_that_never_stops_calling_gets_ten_rounds() {
    let mock = Mock::start((1..20).map(|hours| Reply::call("get_quote", &quote(hours))));
    let run = mock.explore("say How much?\n");

    assert!(!run.succeeded);
    assert_in_order(&run.stdout, &["error: the model was stopped after 10 rounds"]);
    assert_eq!(mock.requests().len(), 10);
}

#[test]
fn one_reply_makes_at_most_eight_calls() {
    let quotes = Vec::from_iter((1..=9).map(|hours| quote(hours).to_string()));
    let calls = Vec::from_iter(quotes.iter().map(|arguments| ("get_quote", arguments.as_str())));
    let mock = Mock::start([Reply::calls(&calls), Reply::text("Done.")]);
    let run = mock.explore("say Compare.\n");

    assert_eq!(run.stdout.matches("Not run").count(), 1, "{}", run.stdout);
    assert_eq!(mock.requests()[1].last_text(), "Not run: one reply may make at most 8 calls.");
}

#[test]
fn the_same_question_may_be_asked_again_after_a_change() {
    let look = || Reply::call("list_bookings", &json!({}));
    let book = Reply::call("book_room", &booking());
    let mock = Mock::start([look(), book, look(), Reply::text("Done.")]);
    mock.explore("say Book it, and check.\nyes\n");
    assert!(mock.requests()[3].last_text().contains("\"bk_"));
}

#[test]
fn an_invented_tool_never_reaches_the_server_and_the_model_may_do_better() {
    let invented = Reply::call("rooms.teleport", &json!({}));
    let mock = Mock::start([invented, Reply::call("get_quote", &quote(3)), Reply::text("Done.")]);
    let run = mock.explore("wire\nsay How much?\n");

    assert!(run.succeeded, "{run:?}");
    let refusal = "Not run: there is no tool `rooms.teleport`; the tools are: ";
    assert_in_order(&run.stdout, &[refusal, "get_quote", "\"tools/call\"", "6000"]);
    assert_eq!(run.stdout.matches("\"tools/call\"").count(), 1, "{}", run.stdout);

    let requests = mock.requests();
    assert!(requests[1].last_text().starts_with(refusal));
    // OpenAI would refuse a request that has a name with a dot.
    let call = &requests[1].messages()[2]["tool_calls"][0];
    assert_eq!(call["function"]["name"], "rooms_teleport");
}

#[test]
fn arguments_that_are_not_json_end_the_turn_and_say_asks_again() {
    let garbled = Reply::calls(&[("book_room", r#"{"room": "Foc"#)]);
    let mock = Mock::start([garbled, Reply::text("Which day?")]);
    let run = mock.explore("say Book it.\nsay\n");

    let line = "error: the reply of tiny is malformed, so no call in it was made";
    assert_in_order(&run.stdout, &[line, "Which day?"]);
    let requests = mock.requests();
    assert_eq!(requests[1].body, requests[0].body);
}

#[test]
fn arguments_that_are_no_object_are_refused_before_the_user_is_asked() {
    let mock = Mock::start([Reply::call("book_room", &json!(["Focus"])), Reply::text("Sorry.")]);
    let run = mock.explore("say Book it.\n");

    assert!(!run.stdout.contains("(yes/no)"), "{}", run.stdout);
    assert_eq!(mock.requests()[1].last_text(), "Not run: the arguments must be one JSON object.");
}

#[test]
fn the_model_reads_why_the_server_refused_its_arguments() {
    let arguments = json!({ "room": "Attic", "tier": "pro", "hours": 3 });
    let mock = Mock::start([Reply::call("get_quote", &arguments), Reply::text("Sorry.")]);
    mock.explore("say How much?\n");
    assert_in_order(mock.requests()[1].last_text(), &["Error: ", "Attic"]);
}

#[test]
fn an_endpoint_that_refuses_tools_is_explained() {
    let as_ollama = json!({ "error": "library/tiny:latest does not support tools" });
    let as_ollama = Reply::Json(StatusCode::BAD_REQUEST, as_ollama);
    let jinja = "tools param requires --jinja flag";
    let as_llama_cpp = Reply::error(StatusCode::INTERNAL_SERVER_ERROR, jinja);
    for refusal in [as_ollama, as_llama_cpp] {
        let run = Mock::start([refusal]).explore("say How much?\n");
        assert!(!run.succeeded);
        let line = ["error: tiny cannot call tools there", "choose a model that can"];
        assert_in_order(&run.stdout, &line);
    }
}

#[test]
fn a_call_written_as_text_is_pointed_out_and_not_made() {
    let written = json!({ "name": "get_quote", "arguments": quote(3) }).to_string();
    let run = Mock::start([Reply::text(&written)]).explore("say How much?\n");

    assert_in_order(&run.stdout, &["That is a call written as text", "no tool calling"]);
    assert!(!run.stdout.contains("6000"), "{}", run.stdout);
}

#[test]
fn a_model_s_text_cannot_control_the_terminal() {
    let mock = Mock::start([Reply::text("a\u{1b}[2Jb\u{7}\rc\u{202e}d")]);
    let run = run(mock.command().env("CLICOLOR_FORCE", "1"), "say Hello?\n");
    assert_in_order(&run.stdout, &["  abcd"]);
}
