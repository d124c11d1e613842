//! The bounds on stored tasks, and on running ones.

use mcp_tasks::{MemoryLimits, MemoryStore, Tasks};
use mcp_tools::{NoArguments, Server, ToolInfo, Tools, from_fn};
use serde_json::json;

use crate::fixture::*;

fn limited(change: impl FnOnce(&mut MemoryLimits)) -> Server {
    server_with(Tasks::with_store(MemoryStore::default().limits(change)))
}

#[tokio::test(start_paused = true)]
async fn a_caller_at_their_limit_loses_a_finished_task_and_never_a_running_one() {
    let server = limited(|limits| limits.tasks_per_caller = 2);
    let mut ana = client_of(&server, "ana").await;
    let long = start(&mut ana, "wait", json!({ "seconds": 100 })).await;
    let short = start(&mut ana, "wait", json!({ "seconds": 1 })).await;
    let refused = ana.error("tools/call", call("wait", json!({ "seconds": 1 }))).await;
    assert_eq!(refused.code, 429);
    assert!(refused.message.contains("2 unfinished tasks"), "{refused}");
    start(&mut client_of(&server, "ben").await, "wait", json!({ "seconds": 1 })).await;

    assert_eq!(after(1, &mut ana, &short).await["status"], "completed");
    start(&mut ana, "wait", json!({ "seconds": 1 })).await;
    assert_eq!(ana.error("tasks/get", short).await.code, -32602);
    assert_eq!(after(0, &mut ana, &long).await["status"], "working");
}

#[tokio::test(start_paused = true)]
async fn a_full_server_takes_no_task_from_another_caller_until_it_expires() {
    let server = limited(|limits| limits.tasks = 1);
    let mut ana = client_of(&server, "ana").await;
    let mut ben = client_of(&server, "ben").await;
    let task = start(&mut ana, "wait", json!({ "seconds": 1 })).await;
    assert_eq!(after(1, &mut ana, &task).await["status"], "completed");
    assert_eq!(ben.error("tools/call", call("wait", json!({ "seconds": 1 }))).await.code, 429);

    tokio::time::sleep(SECOND * 3600).await;
    start(&mut ben, "wait", json!({ "seconds": 1 })).await;
}

#[tokio::test(start_paused = true)]
async fn a_result_that_is_too_large_fails_its_task_and_costs_no_other() {
    let server = limited(|limits| limits.bytes_per_caller = 100_000);
    let mut ana = client_of(&server, "ana").await;
    let fitting = start(&mut ana, "wait", json!({ "seconds": 1, "padding": 20_000 })).await;
    let huge = start(&mut ana, "wait", json!({ "seconds": 2, "padding": 100_000 })).await;

    let failed = after(2, &mut ana, &huge).await;
    assert_eq!(failed["status"], "failed");
    let message = failed["error"]["message"].as_str().unwrap();
    assert!(message.contains("has run") && message.contains("100000 bytes"), "{message}");
    assert_eq!(after(0, &mut ana, &fitting).await["status"], "completed");
}

#[tokio::test(start_paused = true)]
async fn a_result_that_cannot_fit_beside_another_caller_s_costs_no_other() {
    let server = limited(|limits| limits.bytes = 100_000);
    let mut ana = client_of(&server, "ana").await;
    let mut ben = client_of(&server, "ben").await;
    start(&mut ben, "wait", json!({ "seconds": 1, "padding": 30_000 })).await;
    let small = start(&mut ana, "wait", json!({ "seconds": 1 })).await;
    let large = start(&mut ana, "wait", json!({ "seconds": 2, "padding": 30_000 })).await;
    assert_eq!(after(2, &mut ana, &large).await["status"], "failed");
    assert_eq!(after(0, &mut ana, &small).await["status"], "completed");
}

#[tokio::test(start_paused = true)]
async fn a_request_counts_by_its_parsed_size_while_its_handler_holds_it() {
    let mut ana = client_of(&server(), "ana").await;
    let mut params = call("wait", json!({ "seconds": 1 }));
    params["_meta"]["ballast"] = vec![0; 240_000].into();
    assert_eq!(ana.result("tools/call", params.clone()).await["resultType"], "task");
    assert_eq!(ana.error("tools/call", params.clone()).await.code, 429);

    tokio::time::sleep(SECOND * 2).await;
    assert_eq!(ana.result("tools/call", params).await["resultType"], "task");
}

#[tokio::test(start_paused = true)]
async fn an_action_counts_until_it_ends_though_its_task_is_cancelled() {
    let acting = from_fn(ToolInfo::new("act", ""), async |_: NoArguments, cx| {
        let action = async {
            tokio::time::sleep(SECOND * 60).await;
            Ok("done")
        };
        cx.act(action).await
    });
    let server = builder(Tools::new().with(acting), Tasks::new().tool("act")).build().unwrap();
    let mut ana = client_of(&server, "ana").await;
    for _ in 0..100 {
        let task = start(&mut ana, "act", json!({})).await;
        ana.result("tasks/cancel", task).await;
    }
    let refused = ana.error("tools/call", call("act", json!({}))).await;
    assert!(refused.message.contains("100 running tasks for one caller"), "{refused}");

    tokio::time::sleep(SECOND * 61).await;
    start(&mut ana, "act", json!({})).await;
}

#[tokio::test(start_paused = true)]
async fn a_subscription_cannot_make_the_server_hold_a_large_request() {
    let mut ana = client_of(&server(), "ana").await;
    let params = json!({ "notifications": {}, "padding": "x".repeat(200_000) });
    assert_eq!(ana.error("subscriptions/listen", params).await.code, 429);
}
