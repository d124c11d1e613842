//! Tools from closures, merged registries, and testing one handler.
#![allow(clippy::unwrap_used)]

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use mcp_protocol::Revision;
use mcp_runtime::testing::{Client, TestRequest};
use mcp_tools::{
    BuildError, Context, Error, ErrorKind, Identity, Implementation, NoArguments, Server, Tool,
    ToolExt, ToolInfo, Tools,
    ask::{Answer, Form},
    from_fn, from_fn_with_state,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize, JsonSchema)]
struct Trip {
    from: String,
    to: String,
}

fn says(name: &str, text: &'static str) -> impl Tool + use<> {
    from_fn_with_state(ToolInfo::new(name, ""), text, async |text, _: NoArguments, _| Ok(text))
}

fn build(tools: Tools) -> Result<Server, BuildError> {
    Server::builder(Implementation::new("t", "1")).with(tools).build()
}

fn mistake(tools: Tools) -> String {
    build(tools).unwrap_err().to_string()
}

async fn serve(tools: Tools) -> Client {
    Client::connect(&build(tools).unwrap(), Revision::LATEST_HANDSHAKE).await
}

async fn names(client: &mut Client) -> Vec<Value> {
    let list = client.result("tools/list", json!({})).await;
    list["tools"].as_array().unwrap().iter().map(|tool| tool["name"].clone()).collect()
}

async fn call(client: &mut Client, name: &str) -> Value {
    client.result("tools/call", json!({ "name": name })).await["content"][0]["text"].take()
}

#[tokio::test]
async fn a_closure_and_a_function_share_their_state() {
    async fn read(count: Arc<AtomicU32>, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(count.load(Ordering::Relaxed).to_string())
    }
    let count = Arc::new(AtomicU32::new(0));
    let add = from_fn_with_state(
        ToolInfo::new("add", ""),
        count.clone(),
        async |count, _: NoArguments, _| {
            count.fetch_add(1, Ordering::Relaxed);
            Ok("")
        },
    );
    let read = from_fn_with_state(ToolInfo::new("read", ""), count, read);
    let mut client = serve(Tools::new().with(add).with(read)).await;
    call(&mut client, "add").await;
    call(&mut client, "add").await;
    assert_eq!(call(&mut client, "read").await, "2");
}

#[test]
fn choices_and_filters_add_up() {
    let tool = from_fn(ToolInfo::new("go", ""), async |trip: Trip, _| Ok(trip.from + &trip.to))
        .with_choices("from", ["Oslo"])
        .only_for(|who| who.subject().is_some())
        .with_choices("to", ["Rome", "Riga"])
        .only_for(|who| who.subject() != Some("bo"));
    assert_eq!(tool.choices("from").unwrap(), ["Oslo"]);
    assert_eq!(tool.choices("to").unwrap(), ["Rome", "Riga"]);
    assert!(tool.allows(&Identity::new("ana")));
    assert!(!tool.allows(&Identity::new("bo")));
    assert!(!tool.allows(&Identity::default()));
}

#[tokio::test]
async fn merged_tools_are_served_under_their_prefix_and_keep_their_settings() {
    let hidden = says("push", "").only_for(|who| who.has_scope("write"));
    let git = Tools::new().with(says("log", "git")).with(hidden).ignore_argument("trace");
    let mut client =
        serve(Tools::new().with(says("log", "own")).merge_with_prefix("git_", git)).await;
    assert_eq!(names(&mut client).await, ["log", "git_log"]);
    assert_eq!(call(&mut client, "log").await, "own");
    let params = json!({ "name": "git_log", "arguments": { "trace": 1 } });
    assert_eq!(client.result("tools/call", params).await["content"][0]["text"], "git");
}

#[tokio::test]
async fn a_change_carries_over_through_two_merges() {
    let inner = Tools::new();
    let middle = Tools::new().merge_with_prefix("b_", inner.clone());
    let mut client = serve(Tools::new().merge_with_prefix("a_", middle)).await;

    inner.insert(says("c", "first")).unwrap();
    assert_eq!(client.next().await["method"], "notifications/tools/list_changed");
    assert_eq!(call(&mut client, "a_b_c").await, "first");
    inner.insert(says("c", "second")).unwrap();
    assert_eq!(call(&mut client, "a_b_c").await, "second");
    inner.remove("c");
    assert!(names(&mut client).await.is_empty());
}

#[tokio::test]
async fn a_merged_registry_neither_replaces_nor_removes_what_is_not_its_own() {
    let other = Tools::new().with(says("replaced", "other"));
    let tools = Tools::new().with(says("taken", "own")).merge(other.clone());
    let mut client = serve(tools.clone()).await;
    tools.insert(says("replaced", "own")).unwrap();

    for name in ["taken", "replaced"] {
        other.insert(says(name, "other")).unwrap();
        assert_eq!(call(&mut client, name).await, "own");
        other.remove(name);
        assert_eq!(call(&mut client, name).await, "own");
    }
}

#[test]
fn a_clash_fails_the_build_whichever_comes_first() {
    let log = || Tools::new().with(says("log", ""));
    let clash = "there are two tools `log`";
    assert_eq!(mistake(log().merge(log())), clash);
    assert_eq!(mistake(Tools::new().merge(log()).with(says("log", ""))), clash);

    let other = Tools::new();
    let tools = log().merge(other.clone());
    other.insert(says("log", "")).unwrap();
    assert_eq!(mistake(tools), clash);
}

#[test]
fn a_mistake_in_a_merged_registry_or_in_its_prefix_fails_the_build() {
    let broken = Tools::new().with(says("a b", ""));
    assert!(mistake(Tools::new().merge(broken)).starts_with("tool `a b`: a name is"));

    let other = Tools::new();
    let tools = Tools::new().merge(other.clone());
    let _other = other.with(says("a b", ""));
    assert!(mistake(tools).starts_with("tool `a b`: a name is"));

    let tools = Tools::new().merge_with_prefix("git/", Tools::new().with(says("log", "")));
    assert!(mistake(tools).starts_with("tool `git/log`: a name is"));
}

#[test]
fn a_circle_of_merges_fails_the_build() {
    let one = Tools::new().with(says("log", ""));
    let other = Tools::new().merge_with_prefix("a_", one.clone());
    let circle = one.merge_with_prefix("b_", other);
    assert_eq!(mistake(circle), "a registry of tools cannot be merged into itself");
}

#[tokio::test]
async fn a_test_fills_in_a_form_and_sees_what_was_asked() {
    let tool = from_fn(ToolInfo::new("go", ""), async |_: NoArguments, cx| {
        match cx.ask("trip", Form::<Trip>::new("Where?"))? {
            Answer::Accepted(trip) => Ok(trip.to),
            _ => Ok("nowhere".to_owned()),
        }
    });
    let request =
        TestRequest::new().fill_in("trip", Trip { from: "Oslo".into(), to: "Rome".into() });
    assert_eq!(tool.call(NoArguments {}, request.context()).await.unwrap(), "Rome");
    assert_eq!(json!(request.questions())[0]["params"]["message"], "Where?");
}

#[tokio::test]
async fn in_a_test_no_action_follows_an_open_question_or_a_cancellation() {
    let cx = TestRequest::new().context();
    assert!(cx.confirm("sure", "Sure?").unwrap_err().message().contains("`sure`"));
    assert_eq!(cx.act(async { Ok(()) }).await.unwrap_err().kind(), ErrorKind::InputRequired);

    let request = TestRequest::new();
    let cancellation = request.context().cancellation();
    assert!(!cancellation.is_cancelled());
    request.cancel();
    assert!(cancellation.is_cancelled());
    assert!(request.context().act(async { Ok(()) }).await.is_err());
}
