//! What an extension can do on the host, against a scripted server.
#![allow(clippy::unwrap_used, clippy::panic)]

mod script;

use mcp_host::{Error, Extension, Host, HostBuilder, Link, ToolFilter, User, async_trait};
use mcp_protocol::{
    JsonObject, Method, PageParams, Plumbing,
    elicitation::ElicitResult,
    meta,
    tools::{CallTool, CallToolParams, ListTools},
};
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::script::{builder, connect_and_record};

/// Takes a `ticket`: it has the user answer the ticket's question, and redeems it with the answer.
struct Tickets;

struct Redeem;

impl Method for Redeem {
    const NAME: &'static str = "tickets/redeem";
    type Decider = Plumbing;
    type Params = Value;
    type Result = Value;
}

#[async_trait]
impl Extension for Tickets {
    fn id(&self) -> &str {
        "com.example/tickets"
    }

    fn settings(&self) -> Value {
        json!({ "colour": "red" })
    }

    fn takes(&self, method: &str, result_type: &str) -> bool {
        method == CallTool::NAME && result_type == "ticket"
    }

    async fn resolve(&self, ticket: Value, link: Link) -> Result<Value, Error> {
        let question = serde_json::from_value(ticket["question"].clone())?;
        let answer = link.ask(question).await?;
        link.send(Redeem, answer).await
    }
}

/// Keeps one tool from the model.
struct Hide(&'static str);

impl Extension for Hide {
    fn id(&self) -> &str {
        "com.example/hide"
    }

    fn tool_filter(&self) -> Option<ToolFilter> {
        let hidden = self.0;
        Some(Box::new(move |tool| tool.name != hidden))
    }
}

fn serve(method: &str, params: &Value) -> Value {
    let tool = |name: &str| json!({ "name": name, "inputSchema": { "type": "object" } });
    let text = |text: &Value| json!({ "content": [{ "type": "text", "text": text }] });
    let result = match method {
        "server/discover" => {
            json!({ "supportedVersions": ["2026-07-28"], "capabilities": { "tools": {} } })
        }
        "tools/list" if params["cursor"].is_null() => {
            json!({ "tools": [tool("read"), tool("write")], "nextCursor": "2" })
        }
        "tools/list" => json!({ "tools": [tool("erase"), tool("queue")] }),
        "tools/call" if params["name"] == "queue" => ticket(),
        "tools/call" => text(&params["name"]),
        "tickets/redeem" => text(&params["action"]),
        _ => json!({ "resultType": "echo", "method": method, "word": params["word"] }),
    };
    json!({ "result": result })
}

fn ticket() -> Value {
    let form = json!({ "type": "object", "properties": {} });
    let params = json!({ "message": "Wait in line?", "requestedSchema": form });
    let question = json!({ "method": "elicitation/create", "params": params });
    json!({ "resultType": "ticket", "question": question })
}

async fn connect(host: HostBuilder) -> (Host, UnboundedReceiver<Value>) {
    let (host, received) = connect_and_record(host, serve).await;
    (host.unwrap(), received)
}

/// The method of each request up to the first call, and the tool which that names.
async fn until_a_call(received: &mut UnboundedReceiver<Value>) -> (Vec<Value>, Value) {
    let mut methods = Vec::new();
    loop {
        let request = received.recv().await.unwrap();
        if request["method"] == "tools/call" {
            return (methods, request["params"]["name"].clone());
        }
        methods.push(request["method"].clone());
    }
}

fn object(value: Value) -> JsonObject {
    serde_json::from_value(value).unwrap()
}

#[tokio::test]
async fn an_extension_is_declared_with_its_settings() {
    let (_host, mut received) = connect(builder().with(Tickets)).await;
    let request = received.recv().await.unwrap();
    let declared = &request["params"]["_meta"][meta::CLIENT_CAPABILITIES]["extensions"];
    assert_eq!(*declared, json!({ "com.example/tickets": { "colour": "red" } }));
}

#[tokio::test]
async fn an_extension_resolves_its_result_by_asking_and_sending_over_its_link() {
    let (host, _) = connect(builder().answers(User).with(Tickets)).await;
    let seats = host.seats();
    let answering = async {
        let asked = seats.user.next_question().await.unwrap();
        assert_eq!(asked.question().message, "Wait in line?");
        asked.answer(ElicitResult::accept([("confirm", true)]));
    };
    let (result, ()) = tokio::join!(seats.model.call_tool("queue", json!({})), answering);
    assert_eq!(result.unwrap().text(), "accept");
}

#[tokio::test]
async fn a_result_of_a_type_that_no_extension_takes_is_an_error() {
    let (host, _) = connect(builder()).await;
    let error = host.seats().model.call_tool("queue", json!({})).await.unwrap_err();
    assert!(matches!(&error, Error::Protocol(why) if why.contains("`ticket`")), "{error}");
}

#[tokio::test]
async fn send_raw_leaves_a_result_unresolved() {
    let (host, _) = connect(builder().with(Tickets)).await;
    let result = host.seats().model.send_raw(CallTool, CallToolParams::new("queue")).await;
    assert_eq!(result.unwrap(), ticket());
}

#[tokio::test]
async fn send_by_name_sends_a_method_that_has_no_type() {
    let (host, _) = connect(builder()).await;
    let params = object(json!({ "word": "hello" }));
    let result = host.seats().user.send_by_name("words/echo", Some("word"), params).await;
    let echo = json!({ "resultType": "echo", "method": "words/echo", "word": "hello" });
    assert_eq!(result.unwrap(), echo);
}

#[tokio::test]
async fn the_model_lists_only_the_tools_that_pass_every_filter() {
    let (host, _) = connect(builder().with(Hide("write")).with(Hide("erase"))).await;
    let seats = host.seats();
    let tools = seats.model.clone().tools().await.unwrap();
    let names: Vec<&str> = tools.iter().map(|tool| tool.name.as_str()).collect();
    assert_eq!(names, ["read", "queue"]);

    let page = seats.model.send(ListTools, PageParams::default()).await.unwrap();
    assert_eq!(page.tools.len(), 1);
    let page = seats.application.send_by_name("tools/list", None, JsonObject::new()).await;
    assert_eq!(page.unwrap()["tools"][1]["name"], "write");
}

#[tokio::test]
async fn the_model_s_call_of_a_filtered_or_unlisted_tool_is_never_sent() {
    let (host, mut received) = connect(builder().with(Hide("erase"))).await;
    let model = host.seats().model;
    for name in ["erase", "unlisted"] {
        let params = object(json!({ "name": name }));
        for error in [
            model.call_tool(name, json!({})).await.unwrap_err(),
            model.send_raw(CallTool, CallToolParams::new(name)).await.unwrap_err(),
            model.send_by_name("tools/call", Some("name"), params).await.unwrap_err(),
        ] {
            assert!(matches!(&error, Error::Unsupported(why) if why.contains(name)), "{error}");
        }
    }
    assert_eq!(model.call_tool("read", json!({})).await.unwrap().text(), "read");
    let (_, first_called) = until_a_call(&mut received).await;
    assert_eq!(first_called, "read");
}

#[tokio::test]
async fn without_a_filter_a_call_lists_nothing() {
    let (host, mut received) = connect(builder().with(Tickets)).await;
    host.seats().model.call_tool("read", json!({})).await.unwrap();
    let (before, _) = until_a_call(&mut received).await;
    assert_eq!(before, ["server/discover"]);
}
