//! What the model is sent: the tools, and only what the other two seats put before it.

use super::mock::{Mock, Reply, assert_in_order};

const POLICY: &str = "reservo://policies/cancellation-policy";

#[test]
fn the_model_gets_every_tool_and_no_resource_or_prompt() {
    let mock = Mock::start([Reply::text("Hello.")]);
    let listed = mock.explore("list\nsend tools/list\nsay Hello?\n").stdout;

    let requests = mock.requests();
    let request = &requests[0];
    assert_eq!(request.roles(), ["system", "user"]);
    assert!(request.texts()[0].starts_with("Books meeting rooms."));
    assert_eq!(request.last_text(), "Hello?");

    let tools = request.body["tools"].as_array().unwrap();
    assert_eq!(tools.len(), listed.matches("\"inputSchema\"").count());
    let sent = request.body.to_string();
    for piece in ["plan_booking", POLICY] {
        assert!(listed.contains(piece), "{listed}");
        assert!(!sent.contains(piece), "{sent}");
    }
}

#[test]
fn what_was_picked_attached_and_typed_is_sent_in_order_with_the_next_say() {
    let mock = Mock::start([Reply::text("Hello.")]);
    let run = mock.explore(&format!("/plan_booking\n@{POLICY}\nsay Hello?\ncontext\n"));

    let requests = mock.requests();
    assert_eq!(requests.len(), 1);
    let texts = requests[0].texts();
    let [_, .., attached, typed] = texts[..] else { unreachable!("{texts:?}") };
    assert!(attached.starts_with(&format!("[{POLICY}]\n")), "{attached}");
    assert_eq!(typed, "Hello?");

    // `context` shows every line that was sent, but for the one that names the resource.
    let (_, context) = run.stdout.split_once("> context").unwrap();
    let sent = texts.join("\n").replace(&format!("[{POLICY}]\n"), "");
    assert_in_order(context, &sent.lines().map(str::trim).collect::<Vec<_>>());
    assert_in_order(context, &["USER picked /plan_booking", "APPLICATION attached", "USER typed"]);
    assert!(texts.len() > 3, "the prompt is missing from {texts:?}");
}

#[test]
fn an_empty_say_sends_a_prompt_as_it_is_and_otherwise_nothing() {
    let mock = Mock::start([Reply::text("Which room?")]);
    let run = mock.explore("say\n/plan_booking\nsay\nsay\n");

    assert_in_order(&run.stdout, &["nothing to answer", "Which room?", "nothing to answer"]);
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_call_that_was_typed_is_sent_as_the_model_s_own() {
    let mock = Mock::start([Reply::text("It is 60 dollars.")]);
    mock.explore("say How much?\ncall get_quote Focus pro 3\nsay\n");

    let requests = mock.requests();
    let [.., call, result] = requests[1].messages() else { unreachable!() };
    assert_eq!(call["tool_calls"][0]["function"]["name"], "get_quote");
    assert_eq!(result["tool_call_id"], call["tool_calls"][0]["id"]);
    assert!(requests[1].last_text().contains("6000"));
}

#[test]
fn reconnecting_begins_a_new_conversation() {
    let mock = Mock::start([Reply::text("Hello."), Reply::text("Hello again.")]);
    mock.explore("say One.\nreconnect\nsay Two.\n");
    assert_eq!(mock.requests()[1].texts()[1..], ["Two."]);
}
