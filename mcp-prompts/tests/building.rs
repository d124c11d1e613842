//! Prompts with typed arguments, prompts from closures, and merged registries.
#![allow(clippy::unwrap_used)]

use mcp_prompts::{
    Identity, Implementation, Prompt, PromptExt, PromptInfo, Prompts, Server, from_fn_with_state,
};
use mcp_protocol::Revision;
use mcp_runtime::testing::Client;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Level {
    #[serde(alias = "simple")]
    Easy,
    Expert,
    Hard,
}

#[derive(Debug, Deserialize, JsonSchema)]
enum Tone {
    #[schemars(title = "Be kind")]
    Kind,
    #[schemars(title = "Be strict")]
    Strict,
}

#[derive(Deserialize, JsonSchema)]
struct Quiz {
    /// How hard.
    level: Level,
    #[schemars(range(min = 1, max = 20))]
    count: Option<u8>,
    #[serde(default)]
    hints: bool,
    minutes: Option<f64>,
    tone: Option<Tone>,
    topic: Option<String>,
}

fn quiz() -> impl Prompt {
    from_fn_with_state(PromptInfo::new("quiz", ""), "Quiz", async |heading, quiz: Quiz, _| {
        let Quiz { level, count, hints, minutes, tone, topic } = quiz;
        Ok(format!("{heading} {level:?} {count:?} {hints} {minutes:?} {tone:?} {topic:?}"))
    })
}

async fn serve(prompts: Prompts) -> Client {
    let server = Server::builder(Implementation::new("p", "1")).with(prompts).build().unwrap();
    Client::connect(&server, Revision::LATEST_HANDSHAKE).await
}

/// The prompt's text, or the message of its error.
async fn get(arguments: Value) -> Result<String, String> {
    let mut client = serve(Prompts::new().with(quiz())).await;
    match client.request("prompts/get", json!({ "name": "quiz", "arguments": arguments })).await {
        Ok(result) => Ok(result["messages"][0]["content"]["text"].as_str().unwrap().to_owned()),
        Err(error) => {
            assert_eq!(error.code, -32602);
            Err(error.message)
        }
    }
}

async fn complete(client: &mut Client, prompt: &str, argument: &str, typed: &str) -> Value {
    let typing = json!({
        "ref": { "type": "ref/prompt", "name": prompt },
        "argument": { "name": argument, "value": typed },
    });
    client.result("completion/complete", typing).await["completion"]["values"].take()
}

#[tokio::test]
async fn typed_arguments_are_listed_flat_with_their_choices_in_words() {
    let list = serve(Prompts::new().with(quiz())).await.result("prompts/list", json!({})).await;
    let arguments = &list["prompts"][0]["arguments"];
    let description = "How hard. One of: easy, expert, hard.";
    assert_eq!(
        arguments[0],
        json!({ "name": "level", "description": description, "required": true })
    );
    assert_eq!(arguments[1], json!({ "name": "count", "required": false }));
}

#[tokio::test]
async fn texts_become_the_types_of_their_fields() {
    let arguments = json!({
        "level": " HARD", "count": " 3 ", "hints": "True", "minutes": "1.5",
        "tone": "kind", "topic": "7",
    });
    assert_eq!(
        get(arguments).await.unwrap(),
        r#"Quiz Hard Some(3) true Some(1.5) Some(Kind) Some("7")"#
    );
    let arguments = json!({ "level": "simple", "count": 3, "hints": "" });
    assert_eq!(get(arguments).await.unwrap(), "Quiz Easy Some(3) false None None None");
}

#[tokio::test]
async fn a_bad_value_is_told_what_the_argument_takes() {
    for (name, value, takes) in [
        ("level", "brutal", r#"one of "easy", "expert", "hard""#),
        ("level", "$1", r#"one of "easy", "expert", "hard""#),
        ("count", "many", "a whole number, at least 1, at most 20"),
        ("count", "21", "a whole number, at least 1, at most 20"),
        ("count", "$5", "a whole number, at least 1, at most 20"),
        ("hints", "maybe", "true or false"),
        ("minutes", "NaN", "a number"),
        ("tone", "null", r#"one of "Kind", "Strict""#),
    ] {
        let mut arguments = json!({ "level": "easy" });
        arguments[name] = value.into();
        let message = get(arguments).await.unwrap_err();
        assert!(message.starts_with(&format!("`{name}` cannot be ")), "{message}");
        assert!(message.ends_with(&format!("; it takes {takes}.")), "{message}");
    }
}

#[tokio::test]
async fn a_host_s_placeholder_leaves_an_optional_typed_argument_out() {
    let arguments = json!({
        "level": "easy", "count": "$2", "hints": "{{hints}}", "tone": "$ARGUMENTS", "topic": "$6",
    });
    assert_eq!(get(arguments).await.unwrap(), r#"Quiz Easy None false None None Some("$6")"#);
}

#[tokio::test]
async fn an_enum_completes_itself_unless_the_prompt_has_suggestions() {
    let quiz =
        quiz().with_suggestions("topic", ["verbs", "nouns"]).with_suggestions("tone", ["Strict"]);
    let mut client = serve(Prompts::new().with(quiz)).await;
    for (argument, typed, values) in [
        ("level", "E", json!(["easy", "expert"])),
        ("hints", "", json!(["true", "false"])),
        ("count", "", json!([])),
        ("topic", "v", json!(["verbs"])),
        ("tone", "", json!(["Strict"])),
    ] {
        assert_eq!(complete(&mut client, "quiz", argument, typed).await, values);
    }
}

#[test]
fn a_filter_needs_no_trait() {
    let quiz = quiz().only_for(|who| who.subject().is_some());
    assert!(quiz.allows(&Identity::new("ana")));
    assert!(!quiz.allows(&Identity::default()));
}

#[tokio::test]
async fn a_prompt_added_to_a_merged_registry_is_served_under_the_prefix() {
    let french = Prompts::new();
    let mut client = serve(Prompts::new().merge_with_prefix("french:", french.clone())).await;
    french.insert(quiz()).unwrap();
    assert_eq!(client.next().await["method"], "notifications/prompts/list_changed");
    assert_eq!(complete(&mut client, "french:quiz", "level", "h").await, json!(["hard"]));
}
