//! Tasks that something else finishes.

use mcp_protocol::{Revision, jsonrpc::ErrorObject};
use mcp_runtime::testing::Client;
use mcp_tasks::{OrTask, Tasks};
use mcp_tools::{
    CallToolResult, Content, NoArguments, Server, ToolInfo, Tools, from_fn_with_state,
};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::fixture::*;

fn request_tool(tasks: &Tasks) -> Tools {
    let info = ToolInfo::new("request", "");
    let request = from_fn_with_state(info, tasks.clone(), async |tasks, _: NoArguments, cx| {
        let task = tasks.hand_out(cx.caller(), "Waiting for approval.", SECOND * 86_400).await?;
        Ok(OrTask::<String>::from(task))
    });
    Tools::new().with(request)
}

fn approvals(tasks: &Tasks) -> Server {
    builder(request_tool(tasks), tasks.clone()).build().unwrap()
}

fn id(task: &Value) -> &str {
    task["taskId"].as_str().unwrap()
}

fn approved() -> CallToolResult {
    CallToolResult::new(vec![Content::text("Approved.")])
}

#[tokio::test(start_paused = true)]
async fn a_task_that_was_handed_out_waits_for_whoever_finishes_it() {
    let tasks = Tasks::new();
    let server = approvals(&tasks);
    let mut client = client_of(&server, "ana").await;
    let task = start(&mut client, "request", json!({})).await;
    assert_eq!(after(7200, &mut client, &task).await["statusMessage"], "Waiting for approval.");

    assert!(tasks.complete(id(&task), approved()).await.unwrap());
    assert!(!tasks.fail(id(&task), ErrorObject::new(-32603, "too late")).await.unwrap());
    assert_eq!(after(0, &mut client, &task).await["result"]["content"][0]["text"], "Approved.");

    let mut plain = Client::connect(&server, Revision::LATEST).await;
    assert_eq!(plain.error("tools/call", call("request", json!({}))).await.code, -32021);
}

#[tokio::test(start_paused = true)]
async fn a_cancellation_reaches_the_hook_once_and_stands() {
    let (sender, mut withdrawn) = mpsc::unbounded_channel();
    let tasks = Tasks::new().on_cancel(move |task| {
        sender.send(task.task_id).unwrap();
        async {}
    });
    let mut client = client_of(&approvals(&tasks), "ana").await;
    let task = start(&mut client, "request", json!({})).await;
    client.result("tasks/cancel", task.clone()).await;
    client.result("tasks/cancel", task.clone()).await;

    assert_eq!(withdrawn.try_recv().unwrap(), id(&task));
    assert!(withdrawn.is_empty());
    assert!(!tasks.complete(id(&task), approved()).await.unwrap());
    assert_eq!(after(0, &mut client, &task).await["status"], "cancelled");
}

#[tokio::test(start_paused = true)]
async fn a_task_whose_handler_is_at_work_cannot_be_finished_from_outside() {
    let tasks = Tasks::new();
    let mut client = client_of(&server_with(tasks.clone()), "ana").await;
    let task = start(&mut client, "ask", json!({})).await;

    assert!(!tasks.complete(id(&task), approved()).await.unwrap());
    assert!(!tasks.fail(id(&task), ErrorObject::new(-32603, "no")).await.unwrap());
    assert_eq!(after(1, &mut client, &task).await["status"], "input_required");
}

#[tokio::test(start_paused = true)]
async fn tasks_that_no_server_has_hand_out_none() {
    let server = builder(request_tool(&Tasks::new()), Tasks::new()).build().unwrap();
    let mut client = client_of(&server, "ana").await;
    assert_eq!(client.error("tools/call", call("request", json!({}))).await.code, -32603);
}
