//! Tools as a client meets them.
#![allow(clippy::unwrap_used, clippy::panic)]

use mcp_protocol::{
    Revision,
    resources::{ResourceContents, ResourceInfo},
};
use mcp_runtime::{Identity, testing::Client};
use mcp_tools::{
    CallToolResult, Content, Context, Error, Implementation, JsonObject, NoArguments, Server,
    Structured, Tool, ToolInfo, Tools, async_trait, from_fn,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize, JsonSchema)]
struct Division {
    /// What to divide.
    a: i32,
    b: i32,
}

#[derive(Serialize, JsonSchema)]
struct Quotient {
    quotient: i32,
    remainder: Option<i32>,
}

fn divide() -> impl Tool {
    from_fn(ToolInfo::new("divide", "Divide.").read_only(true), |Division { a, b }, _| async move {
        let quotient =
            a.checked_div(b).ok_or_else(|| Error::invalid_argument("`b` must not be 0."))?;
        Ok(Structured(Quotient { quotient, remainder: Some(a % b).filter(|it| *it != 0) }))
    })
}

fn build(tools: Tools) -> Result<Server, String> {
    Server::builder(Implementation::new("t", "1"))
        .with(tools)
        .build()
        .map_err(|error| error.to_string())
}

async fn serve(tools: Tools, revision: Revision) -> Client {
    Client::connect(&build(tools).unwrap(), revision).await
}

async fn call(client: &mut Client, name: &str, arguments: Value) -> Value {
    client.result("tools/call", json!({ "name": name, "arguments": arguments })).await
}

fn object(value: Value) -> JsonObject {
    serde_json::from_value(value).unwrap()
}

#[tokio::test]
async fn schemas_and_annotations_come_from_the_types() {
    let mut client = serve(Tools::new().with(divide()), Revision::V2025_11_25).await;
    let tool = &client.result("tools/list", json!({})).await["tools"][0];
    assert_eq!(
        tool["inputSchema"]["properties"]["a"],
        json!({ "description": "What to divide.", "type": "integer" })
    );
    assert_eq!(tool["outputSchema"]["required"], json!(["quotient"]));
    assert_eq!(tool["annotations"], json!({ "readOnlyHint": true }));
}

#[tokio::test]
async fn structured_output_is_mirrored_as_text_which_is_all_that_old_clients_get() {
    let text = json!([{ "type": "text", "text": r#"{"quotient":2}"# }]);
    for (revision, expected) in [
        (Revision::V2025_06_18, json!({ "content": text, "structuredContent": { "quotient": 2 } })),
        (Revision::V2025_03_26, json!({ "content": text })),
    ] {
        let mut client = serve(Tools::new().with(divide()), revision).await;
        assert_eq!(call(&mut client, "divide", json!({ "a": "6", "b": 3.0 })).await, expected);
    }
}

#[tokio::test]
async fn what_the_model_can_mend_is_a_result_and_the_rest_a_protocol_error() {
    let broken = from_fn(ToolInfo::new("broken", ""), |_: NoArguments, _| async {
        Err::<String, _>(Error::internal("disk"))
    });
    let mut client = serve(Tools::new().with(divide()).with(broken), Revision::V2025_11_25).await;
    for (arguments, text) in [
        (json!({ "a": 1, "b": 0 }), "`b` must not be 0."),
        (json!({ "a": 1, "b": "three" }), r#"`b` cannot be "three"; it takes a whole number."#),
        (json!({ "a": 1, "b": 1, "c": 1 }), "There is no argument `c`; there are `a`, `b`."),
        (
            json!({ "a": 1, "b": 1_u64 << 40 }),
            "`b` is invalid: invalid value: integer `1099511627776`, expected i32.",
        ),
    ] {
        let expected = json!({ "content": [{ "type": "text", "text": text }], "isError": true });
        assert_eq!(call(&mut client, "divide", arguments).await, expected);
    }
    let unknown = client.error("tools/call", json!({ "name": "add" })).await;
    assert_eq!(
        (unknown.code, &*unknown.message),
        (-32602, "Unknown tool `add`. There are: divide, broken.")
    );
    assert_eq!(client.error("tools/call", json!({})).await.code, -32602);
    assert_eq!(client.error("tools/call", json!({ "name": "broken" })).await.code, -32603);
}

#[tokio::test]
async fn every_kind_of_content_reaches_every_revision_in_some_form() {
    let everything = || {
        from_fn(ToolInfo::new("all", ""), |_: NoArguments, _| async {
            Ok(vec![
                Content::text("hi"),
                Content::image([1], "image/png"),
                Content::audio([2], "audio/wav"),
                Content::link(ResourceInfo::new("x://a", "a")),
                Content::resource(ResourceContents::blob("x://b", [3])),
            ])
        })
    };
    for (revision, expected) in [
        (Revision::LATEST, ["text", "image", "audio", "resource_link", "resource"]),
        (Revision::V2024_11_05, ["text", "image", "text", "text", "resource"]),
    ] {
        let result =
            call(&mut serve(Tools::new().with(everything()), revision).await, "all", Value::Null)
                .await;
        let kinds: Vec<&Value> =
            result["content"].as_array().unwrap().iter().map(|it| &it["type"]).collect();
        assert_eq!(kinds, expected);
    }
}

#[tokio::test]
async fn a_tool_built_at_run_time_is_announced_and_held_to_its_schemas() {
    let tools = Tools::new();
    let mut client = serve(tools.clone(), Revision::V2025_11_25).await;
    let input = json!({
        "type": "object",
        "properties": { "n": { "type": ["integer", "null"], "format": "mine" } },
    });
    let info = ToolInfo::new("echo", "").input_schema(object(input.clone()));
    let info = info.output_schema(object(json!({ "type": "object", "required": ["n"] })));
    let echo = from_fn(info, |args: JsonObject, _| async move {
        Ok(CallToolResult::new(vec!["Done.".into()])
            .structured_content(args)
            .meta(object(json!({ "a": 1 }))))
    });
    tools.insert(echo).unwrap();
    assert_eq!(client.next().await["method"], "notifications/tools/list_changed");
    assert_eq!(client.result("tools/list", json!({})).await["tools"][0]["inputSchema"], input);

    let result = call(&mut client, "echo", json!({ "n": "1" })).await;
    assert_eq!(
        (&result["content"][1]["text"], &result["_meta"]),
        (&json!(r#"{"n":1}"#), &json!({ "a": 1 }))
    );
    assert_eq!(call(&mut client, "echo", json!({ "n": "x" })).await["isError"], true);
    assert_eq!(client.error("tools/call", json!({ "name": "echo" })).await.code, -32603);
    assert!(tools.remove("echo"));
    assert_eq!(client.result("tools/list", json!({})).await["tools"], json!([]));
}

struct Paint;

#[derive(Deserialize, JsonSchema)]
struct Colour {
    colour: String,
}

#[async_trait]
impl Tool for Paint {
    type Args = Colour;
    type Output = String;

    fn info(&self) -> ToolInfo {
        ToolInfo::new("paint", "")
    }

    async fn call(&self, args: Colour, _: Context) -> Result<String, Error> {
        Ok(args.colour)
    }

    fn choices(&self, _: &str) -> Option<Vec<String>> {
        Some(vec!["red".into()])
    }

    fn allows(&self, identity: &Identity) -> bool {
        identity.has_scope("paint")
    }
}

#[tokio::test]
async fn a_tool_may_offer_choices_and_exist_for_some_callers_only() {
    let server = build(Tools::new().with(Paint)).unwrap();
    let mut stranger = Client::connect(&server, Revision::LATEST).await;
    assert_eq!(stranger.error("tools/call", json!({ "name": "paint" })).await.code, -32602);

    let mut painter = Client::open(&server, Identity::new("ana").with_scopes(["paint"]));
    painter.introduce(Revision::LATEST, json!({})).await;
    assert_eq!(
        call(&mut painter, "paint", json!({ "colour": "RED" })).await["content"][0]["text"],
        "RED"
    );
    let missing = call(&mut painter, "paint", json!({})).await;
    assert_eq!(missing["content"][0]["text"], r#"`colour` is missing; it takes one of "red"."#);
}

#[test]
fn a_mistake_in_a_tool_fails_the_build_and_names_the_tool() {
    let named = |name: &str| {
        from_fn(ToolInfo::new(name, ""), |_: NoArguments, _| async { Ok(String::new()) })
    };
    assert_eq!(
        build(Tools::new().with(named("a")).with(named("a"))).unwrap_err(),
        "there are two tools `a`"
    );
    assert!(
        build(Tools::new().with(named("a b"))).unwrap_err().starts_with("tool `a b`: a name is")
    );
    let union = from_fn(ToolInfo::new("u", ""), |_: Result<u8, u8>, _| async { Ok(String::new()) });
    assert!(Tools::new().insert(union).unwrap_err().to_string().contains("at the root"));
}

#[derive(Deserialize, JsonSchema)]
struct Declaring {
    random_string: String,
}

#[tokio::test]
async fn what_hosts_add_to_every_call_is_dropped_unless_the_tool_declares_it() {
    let info = |name| ToolInfo::new(name, "");
    let open = object(json!({ "type": "object" }));
    let tools = Tools::new()
        .with(divide())
        .with(from_fn(info("none"), |_: NoArguments, _| async { Ok("done") }))
        .with(from_fn(info("own"), |args: Declaring, _| async { Ok(args.random_string) }))
        .with(from_fn(info("open").input_schema(open), |args: JsonObject, _| async move {
            Ok(json!(args).to_string())
        }));
    let mut client = serve(tools, Revision::LATEST).await;
    for (tool, arguments, text) in [
        (
            "divide",
            json!({ "a": 6, "b": 2, "toolCallId": "c1", "wait_for_previous": true }),
            r#"{"quotient":3}"#,
        ),
        ("none", json!({ "random_string": "dummy" }), "done"),
        ("none", json!(r#"{"random_string": "dummy"}"#), "done"),
        ("own", json!({ "random_string": "mine", "toolCallId": "c1" }), "mine"),
        ("open", json!({ "a": 1, "toolCallId": "c1" }), r#"{"a":1}"#),
        (
            "none",
            json!({ "sessionId": "s", "toolCallId": "c1" }),
            "There is no argument `sessionId`; there are none.",
        ),
    ] {
        assert_eq!(call(&mut client, tool, arguments).await["content"][0]["text"], text);
    }
}

#[tokio::test]
async fn an_author_can_have_another_argument_dropped() {
    let mut client =
        serve(Tools::new().with(divide()).ignore_argument("sessionId"), Revision::LATEST).await;
    let result = call(&mut client, "divide", json!({ "a": 6, "b": 2, "sessionId": "s" })).await;
    assert_eq!(result["structuredContent"]["quotient"], 3);
}
