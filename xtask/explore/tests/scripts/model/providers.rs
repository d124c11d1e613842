//! One call and its result in each provider's own API, and which key each is sent.

use serde_json::json;

use super::mock::{Mock, Reply, Request, assert_in_order, quote, run, with_providers_at};

const ANSWER: &str = "It is 60 dollars.";

/// Asks for a price with the keys of both OpenAI and Anthropic set. Returns the second request.
fn request_with_result(mock: &Mock, flags: &[&str]) -> Request {
    let mut command = with_providers_at(&mock.url);
    command.env("OPENAI_API_KEY", "key-for-openai").env("ANTHROPIC_API_KEY", "key-for-anthropic");
    let run = run(command.args(flags), "say How much?\n");
    assert!(run.succeeded, "{run:?}");
    assert_in_order(&run.stdout, &["MODEL calls get_quote", "6000", ANSWER]);
    mock.requests().remove(1)
}

fn has_header_with(request: &Request, text: &str) -> bool {
    request.headers.values().any(|value| value.to_str().unwrap().contains(text))
}

fn chat_completions() -> Mock {
    Mock::start([Reply::call("get_quote", &quote(3)), Reply::text(ANSWER)])
}

#[test]
fn openai_is_sent_chat_completions_with_its_own_key() {
    let request = request_with_result(&chat_completions(), &["--model", "gpt-4o"]);

    assert_eq!(request.path, "/v1/chat/completions");
    assert_eq!(request.headers["authorization"], "Bearer key-for-openai");
    assert!(!has_header_with(&request, "key-for-anthropic"));
    assert_eq!(request.body["model"], "gpt-4o");

    let tools = request.body["tools"].as_array().unwrap();
    let tool = tools.iter().find(|tool| tool["function"]["name"] == "get_quote").unwrap();
    assert_eq!(tool["type"], "function");
    assert_ne!(tool["function"]["description"].as_str().unwrap(), "");
    assert!(tool["function"]["parameters"]["properties"]["room"].is_object());

    assert_eq!(request.roles(), ["system", "user", "assistant", "tool"]);
    let function = json!({ "name": "get_quote", "arguments": quote(3).to_string() });
    let calls = json!([{ "type": "function", "id": "call_0", "function": function }]);
    assert_eq!(request.messages()[2]["tool_calls"], calls);
    assert_eq!(request.messages()[3]["tool_call_id"], "call_0");
    assert!(request.last_text().contains("6000"));
}

#[test]
fn openai_s_newer_models_are_sent_its_responses_api() {
    let call = json!({
        "type": "function_call",
        "call_id": "call_0",
        "name": "get_quote",
        "arguments": quote(3).to_string(),
    });
    let text = json!([{ "type": "output_text", "text": ANSWER }]);
    let message = json!({ "type": "message", "role": "assistant", "content": text });
    let mock = Mock::start([&call, &message].map(|item| {
        Reply::ok(
            json!({ "id": "resp", "status": "completed", "model": "gpt-5", "output": [item] }),
        )
    }));
    let request = request_with_result(&mock, &["--model", "gpt-5"]);

    assert_eq!(request.path, "/v1/responses");
    assert_eq!(request.headers["authorization"], "Bearer key-for-openai");
    let [.., sent_call, result] = &request.body["input"].as_array().unwrap()[..] else {
        unreachable!("{}", request.body)
    };
    assert_eq!(*sent_call, call);
    assert_eq!(result["type"], "function_call_output");
    assert_eq!(result["call_id"], "call_0");
    assert!(result["output"].as_str().unwrap().contains("6000"));
}

#[test]
fn anthropic_is_sent_its_messages_api_with_its_own_key() {
    let call =
        json!({ "type": "tool_use", "id": "toolu_0", "name": "get_quote", "input": quote(3) });
    let blank = json!({ "type": "text", "text": "\n" });
    let text = json!({ "type": "text", "text": ANSWER });
    let mock = Mock::start([
        Reply::ok(json!({ "content": [blank, call], "stop_reason": "tool_use" })),
        Reply::ok(json!({ "content": [text], "stop_reason": "end_turn" })),
    ]);
    let request = request_with_result(&mock, &["--model", "claude-haiku-4-5"]);

    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["x-api-key"], "key-for-anthropic");
    assert!(request.headers.contains_key("anthropic-version"));
    assert!(!has_header_with(&request, "key-for-openai"));
    assert_eq!(request.body["model"], "claude-haiku-4-5");
    assert!(request.body["max_tokens"].is_u64());
    assert!(request.body["system"].as_str().unwrap().starts_with("Books meeting rooms."));

    let tools = request.body["tools"].as_array().unwrap();
    let tool = tools.iter().find(|tool| tool["name"] == "get_quote").unwrap();
    assert!(tool["input_schema"]["properties"]["room"].is_object());

    assert_eq!(request.roles(), ["user", "assistant", "user"]);
    assert_eq!(request.messages()[1]["content"], json!([call]));
    let result = &request.messages()[2]["content"][0];
    assert_eq!(result["type"], "tool_result");
    assert_eq!(result["tool_use_id"], "toolu_0");
    assert!(result["content"].as_str().unwrap().contains("6000"));
}

#[test]
fn ollama_is_sent_its_own_api_and_no_key() {
    let calls = json!([{ "function": { "name": "get_quote", "arguments": quote(3) } }]);
    let mock = Mock::start([
        Reply::ok(json!({ "message": { "content": "", "tool_calls": calls } })),
        Reply::ok(json!({ "message": { "content": ANSWER } })),
    ]);
    let request = request_with_result(&mock, &["--model", "qwen3:8b"]);

    assert_eq!(request.path, "/api/chat");
    assert!(!has_header_with(&request, "key-for"));
    assert_eq!(request.body["model"], "qwen3:8b");
    assert_eq!(request.roles(), ["system", "user", "assistant", "tool"]);
    assert_eq!(request.messages()[2]["tool_calls"], calls);
    assert!(request.messages()[3]["content"].as_str().unwrap().contains("6000"));
}

#[test]
fn another_endpoint_is_sent_the_name_as_typed_and_no_provider_s_key() {
    for name in ["gpt-4o", "claude-haiku-4-5", "mistral-medium"] {
        let mock = chat_completions();
        let request = request_with_result(&mock, &["--model", name, "--model-url", &mock.url]);

        assert_eq!(request.path, "/v1/chat/completions");
        assert!(!request.headers.contains_key("authorization"));
        assert!(!has_header_with(&request, "key-for"));
        assert_eq!(request.body["model"], name);
        assert_eq!(request.body.get("reasoning_effort"), None);
    }
}

#[test]
fn another_endpoint_is_sent_the_key_that_is_meant_for_it() {
    let mock = Mock::start([Reply::text("Hello.")]);
    run(mock.command().env("MODEL_API_KEY", "key-for-this"), "say Hello?\n");
    assert_eq!(mock.requests()[0].headers["authorization"], "Bearer key-for-this");
}
