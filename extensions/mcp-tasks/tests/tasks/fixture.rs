//! A server whose tools wait, ask, fail and panic.

use std::time::Duration;

use mcp_protocol::Revision;
use mcp_runtime::{ServerBuilder, testing::Client};
use mcp_tasks::{EXTENSION, Tasks};
use mcp_tools::{
    Context, Error, Identity, Implementation, NoArguments, Server, Structured, ToolInfo, Tools,
    from_fn,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::time::sleep;

pub const SECOND: Duration = Duration::from_secs(1);

#[derive(Deserialize, Serialize, JsonSchema)]
struct Wait {
    seconds: u64,
    /// Makes the result this much longer.
    padding: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Waited {
    text: String,
}

async fn wait(args: Wait, cx: Context) -> Result<Structured<Waited>, Error> {
    cx.reporter().progress(1.0, Some(2.0), Some("Waiting"));
    sleep(Duration::from_secs(args.seconds)).await;
    let padding = " ".repeat(args.padding.unwrap_or(0));
    Ok(Structured(Waited { text: format!("waited{padding}") }))
}

/// Asks two questions at once, and then a third.
async fn ask(_: NoArguments, cx: Context) -> Result<&'static str, Error> {
    let first = cx.confirm("a", "A?");
    let second = cx.confirm("b", "B?");
    first.and(second)?;
    cx.confirm("c", "C?")?;
    Ok("all agreed")
}

async fn fail(_: NoArguments, _: Context) -> Result<String, Error> {
    sleep(SECOND).await;
    Err(Error::failed("Out of paper."))
}

async fn explode(_: NoArguments, _: Context) -> Result<String, Error> {
    sleep(SECOND).await;
    panic!("boom")
}

pub fn tools() -> Tools {
    Tools::new()
        .with(from_fn(ToolInfo::new("wait", ""), wait))
        .with(from_fn(ToolInfo::new("ask", ""), ask))
        .with(from_fn(ToolInfo::new("fail", ""), fail))
        .with(from_fn(ToolInfo::new("explode", ""), explode))
}

pub fn builder(tools: Tools, tasks: Tasks) -> ServerBuilder {
    Server::builder(Implementation::new("fixture", "1")).with(tasks).with(tools)
}

pub fn server_with(tasks: Tasks) -> Server {
    let tasks = tasks.tool("wait").tool("ask").tool("explode").task_only_tool("fail");
    builder(tools(), tasks).build().unwrap()
}

pub fn server() -> Server {
    server_with(Tasks::new())
}

pub fn capabilities() -> Value {
    json!({ "elicitation": {}, "extensions": { EXTENSION: {} } })
}

/// A client with the extension.
pub async fn client_of(server: &Server, subject: &str) -> Client {
    let mut client = Client::open(server, Identity::new(subject));
    client.introduce(Revision::LATEST, capabilities()).await;
    client
}

pub fn call(name: &str, arguments: Value) -> Value {
    json!({ "name": name, "arguments": arguments })
}

/// Calls a tool that must answer with a task, and returns the parameters that name that.
pub async fn start(client: &mut Client, name: &str, arguments: Value) -> Value {
    let created = client.result("tools/call", call(name, arguments)).await;
    assert_eq!(created["resultType"], "task", "{created}");
    json!({ "taskId": created["taskId"] })
}

/// The task after `seconds` on the paused clock, and a moment more for what was due by then.
pub async fn after(seconds: u32, client: &mut Client, task: &Value) -> Value {
    sleep(SECOND * seconds + Duration::from_millis(1)).await;
    client.result("tasks/get", task.clone()).await
}

pub fn yes() -> Value {
    json!({ "action": "accept", "content": { "confirm": true } })
}

pub async fn answer(client: &mut Client, task: &Value, answers: Value) {
    let params = json!({ "taskId": task["taskId"], "inputResponses": answers });
    client.result("tasks/update", params).await;
}

pub fn open_keys(task: &Value) -> Vec<&str> {
    task["inputRequests"].as_object().unwrap().keys().map(String::as_str).collect()
}
