//! A server's request for sampling goes to the same model, if the user agrees.

use std::future::pending;

use axum::http::StatusCode;
use mcp_runtime::http::Endpoint;
use mcp_tools::{
    Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools,
    ask::{CreateMessage, SamplingMessage},
    from_fn,
};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};
use xtask::piped::Finished;

use super::mock::{Mock, Reply, assert_in_order, run};

async fn name_room(_: NoArguments, cx: Context) -> Result<String, Error> {
    let question = CreateMessage::new([SamplingMessage::user("Name a room.")], 20);
    let answer = cx.ask("name", question.system_prompt("Be brief.").temperature(0.5))?;
    let stop_reason = answer.stop_reason.clone().unwrap_or_default();
    Ok(format!("{} from {}, {stop_reason}", answer.text(), answer.model))
}

/// Explores a server whose one tool asks for sampling. The tool has no annotations.
fn explore(mock: &Mock, revision: &str, script: &str) -> Finished {
    let runtime = Runtime::new().unwrap();
    let _entered = runtime.enter();
    let tool = from_fn(ToolInfo::new("rooms.name", "Think of a name."), name_room);
    let builder = Server::builder(Implementation::new("test", "1"));
    let server = builder.with(Tools::new().with(tool)).build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    runtime.spawn(Endpoint::builder(server).build().serve(listener, pending()));
    run(mock.command().args([&url, "--revision", revision]), script)
}

#[test]
fn the_model_is_sent_the_server_s_request_alone_in_both_eras() {
    for revision in ["2025-11-25", "2026-07-28"] {
        // The model knows the tool by a name that every provider takes.
        let call = Reply::call("rooms_name", &json!({}));
        let mock = Mock::start([call, Reply::text("Attic"), Reply::text("Done.")]);
        let run = explore(&mock, revision, "say My secret plan needs a name.\nyes\nyes\n");

        assert!(run.succeeded, "{run:?}");
        let shown = [
            "rooms.name is not marked read-only",
            "user: Name a room.",
            "Send this to tiny? (yes/no)> yes",
            "MODEL answers the server:\n  Attic",
        ];
        assert_in_order(&run.stdout, &shown);

        let requests = mock.requests();
        let sampling = &requests[1];
        assert_eq!(sampling.roles(), ["system", "user"]);
        assert_eq!(sampling.texts(), ["Be brief.", "Name a room."]);
        assert_eq!(sampling.body["model"], "tiny");
        assert_eq!(sampling.body["max_tokens"], 20);
        assert_eq!(sampling.body["temperature"], 0.5);
        assert_eq!(sampling.body.get("tools"), None);

        assert_eq!(requests[2].roles(), ["user", "assistant", "tool"]);
        assert_eq!(requests[2].last_text(), "Attic from tiny, endTurn");
    }
}

#[test]
fn a_no_sends_the_model_nothing() {
    let mock = Mock::start([Reply::text("Attic")]);
    let run = explore(&mock, "2026-07-28", "call rooms.name\nno\n");

    assert_in_order(&run.stdout, &["Send this to tiny? (yes/no)> no", "error: "]);
    assert!(mock.requests().is_empty());
}

#[test]
fn the_server_is_told_that_an_answer_was_cut_off() {
    let mock = Mock::start([Reply::completion(json!({ "content": "Att" }), "length")]);
    let run = explore(&mock, "2026-07-28", "call rooms.name\nyes\n");
    assert_in_order(&run.stdout, &["cut off at the limit on tokens", "Att from tiny, maxTokens"]);
}

#[test]
fn a_model_that_fails_while_sampling_ends_the_call_and_not_the_session() {
    let failure = Reply::error(StatusCode::SERVICE_UNAVAILABLE, "loading");
    let mock = Mock::start([failure, Reply::text("Attic")]);
    let run = explore(&mock, "2025-11-25", "call rooms.name\nyes\ncall rooms.name\nyes\n");
    assert_in_order(&run.stdout, &["error: ", "loading", "Attic from tiny"]);
}

#[test]
fn the_model_learns_that_a_call_which_was_broken_off_may_have_taken_effect() {
    let calls = Reply::calls(&[("rooms_name", "{}"), ("rooms_name", r#"{"again":true}"#)]);
    let failure = Reply::error(StatusCode::SERVICE_UNAVAILABLE, "loading");
    let mock = Mock::start([calls, failure, Reply::text("Sorry.")]);
    explore(&mock, "2026-07-28", "say Name two rooms.\nyes\nyes\nsay\n");

    let requests = mock.requests();
    let [.., first, second] = requests[2].texts()[..] else { unreachable!() };
    assert!(first.ends_with("may or may not have taken effect."), "{first}");
    assert_eq!(second, "Not run: the turn was stopped.");
}
