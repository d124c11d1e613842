//! Prompts as a client meets them.
#![allow(clippy::unwrap_used, clippy::panic)]

use std::collections::BTreeMap;

use mcp_prompts::{
    CompleteParams, Content, Context, Error, Implementation, NoArguments, Prompt, PromptArgument,
    PromptInfo, PromptMessage, Prompts, ResourceContents, Server, async_trait, from_fn,
};
use mcp_protocol::Revision;
use mcp_runtime::testing::Client;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

struct Greet;

#[derive(Deserialize, JsonSchema)]
struct Greeting {
    /// Who to greet.
    name: String,
    tone: Option<String>,
}

#[async_trait]
impl Prompt for Greet {
    type Args = Greeting;
    type Output = Vec<PromptMessage>;

    fn info(&self) -> PromptInfo {
        PromptInfo::new("greet", "Say hello.")
    }

    async fn get(&self, args: Greeting, _: Context) -> Result<Self::Output, Error> {
        Ok(vec![
            PromptMessage::user(format!("{} {:?}", args.name, args.tone)),
            PromptMessage::assistant(Content::resource(ResourceContents::text("x://card", "Hi"))),
        ])
    }

    async fn complete(&self, typing: CompleteParams, _: Context) -> Result<Vec<String>, Error> {
        Ok(typing.matching(["Ana", "Andrés", "Bo"]))
    }
}

fn build(prompts: Prompts) -> Result<Server, String> {
    Server::builder(Implementation::new("p", "1"))
        .with(prompts)
        .build()
        .map_err(|error| error.to_string())
}

async fn greeter() -> Client {
    Client::connect(&build(Prompts::new().with(Greet)).unwrap(), Revision::V2025_11_25).await
}

fn greet(arguments: Value) -> Value {
    json!({ "name": "greet", "arguments": arguments })
}

#[tokio::test]
async fn arguments_are_a_flat_list_with_no_types() {
    assert_eq!(
        greeter().await.result("prompts/list", json!({})).await["prompts"][0]["arguments"],
        json!([
            { "name": "name", "description": "Who to greet.", "required": true },
            { "name": "tone", "required": false },
        ])
    );
}

#[tokio::test]
async fn a_prompt_is_messages_with_roles_and_resources() {
    assert_eq!(
        greeter()
            .await
            .result("prompts/get", greet(json!({ "name": "Ana", "tone": "warm" })))
            .await,
        json!({ "description": "Say hello.", "messages": [
            { "role": "user", "content": { "type": "text", "text": r#"Ana Some("warm")"# } },
            {
                "role": "assistant",
                "content": {
                    "type": "resource",
                    "resource": { "uri": "x://card", "mimeType": "text/plain", "text": "Hi" },
                },
            },
        ] })
    );
}

#[tokio::test]
async fn a_blank_is_absent_and_any_other_text_passes_through() {
    let mut client = greeter().await;
    for (arguments, text) in [
        (json!({ "name": "$1", "tone": " " }), "$1 None"),
        (json!({ "name": 7, "tone": null }), "7 None"),
        (json!(r#"{"name": " a "}"#), " a  None"),
    ] {
        assert_eq!(
            client.result("prompts/get", greet(arguments)).await["messages"][0]["content"]["text"],
            text
        );
    }
}

#[tokio::test]
async fn mistakes_are_protocol_errors_that_name_the_cause() {
    let mut client = greeter().await;
    for (params, message) in [
        (greet(json!({ "name": "" })), "The argument `name` is required: Who to greet."),
        (greet(Value::Null), "The argument `name` is required: Who to greet."),
        (
            greet(json!({ "name": "a", "mood": "b" })),
            "There is no argument `mood`. This prompt takes: name, tone.",
        ),
        (greet(json!([])), "`arguments` must be an object of texts."),
        (json!({ "name": "wave" }), "Unknown prompt `wave`. There are: greet."),
    ] {
        let error = client.error("prompts/get", params).await;
        assert_eq!((error.code, &*error.message), (-32602, message));
    }
}

#[tokio::test]
async fn an_argument_can_be_completed() {
    let typing = |name: &str| {
        json!({
            "ref": { "type": "ref/prompt", "name": "greet" },
            "argument": { "name": name, "value": "an" },
        })
    };
    let mut client = greeter().await;
    assert_eq!(
        client.result("completion/complete", typing("name")).await["completion"]["values"],
        json!(["Ana", "Andrés"])
    );
    assert_eq!(client.error("completion/complete", typing("mood")).await.code, -32602);
}

#[tokio::test]
async fn a_prompt_built_at_run_time_is_announced() {
    let prompts = Prompts::new();
    let mut client = Client::connect(&build(prompts.clone()).unwrap(), Revision::V2025_06_18).await;
    let info = PromptInfo::new("say", "").arguments([PromptArgument::new("it").required(true)]);
    prompts
        .insert(from_fn(
            info,
            |args: BTreeMap<String, String>, _| async move { Ok(args["it"].clone()) },
        ))
        .unwrap();
    assert_eq!(client.next().await["method"], "notifications/prompts/list_changed");
    let said =
        client.result("prompts/get", json!({ "name": "say", "arguments": { "it": "hi" } })).await;
    assert_eq!(said["messages"][0]["content"]["text"], "hi");
}

#[test]
fn a_mistake_in_a_prompt_fails_the_build_and_names_the_prompt() {
    #[derive(Deserialize, JsonSchema)]
    struct Typed {
        names: Vec<String>,
    }
    let typed =
        from_fn(PromptInfo::new("t", ""), |args: Typed, _| async move { Ok(args.names.concat()) });
    let error = build(Prompts::new().with(typed)).unwrap_err();
    assert!(
        error.starts_with("prompt `t`: an argument is one text, so `names` must be a `String`")
    );
    let spaced =
        from_fn(PromptInfo::new("a b", ""), |_: NoArguments, _| async { Ok(String::new()) });
    assert!(build(Prompts::new().with(spaced)).unwrap_err().contains("one word"));
    assert_eq!(
        build(Prompts::new().with(Greet).with(Greet)).unwrap_err(),
        "there are two prompts `greet`"
    );
}

#[tokio::test]
async fn an_argument_is_taken_by_its_alias() {
    #[derive(Deserialize, JsonSchema)]
    struct Review {
        #[serde(alias = "file_path")]
        path: String,
    }
    let review = from_fn(PromptInfo::new("review", ""), |args: Review, _| async { Ok(args.path) });
    let mut client =
        Client::connect(&build(Prompts::new().with(review)).unwrap(), Revision::LATEST).await;
    let got = client
        .result("prompts/get", json!({ "name": "review", "arguments": { "file_path": "a.rs" } }))
        .await;
    assert_eq!(got["messages"][0]["content"]["text"], "a.rs");
}
