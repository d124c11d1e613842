//! Requests that wait, are cancelled, panic, or meet a limit.

use std::{
    future::pending,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use mcp_protocol::Revision;
use mcp_runtime::{Identity, testing::Client};
use serde_json::json;
use tokio::{io::AsyncWriteExt, sync::Notify, time::sleep};

use crate::fixture::running;

async fn cancel(client: &mut Client, id: u64) {
    client.notify("notifications/cancelled", json!({ "requestId": id })).await;
}

#[tokio::test(start_paused = true)]
async fn a_slow_request_holds_up_no_other_and_is_answered_after_the_input_ends() {
    let server = running(|_, _| async {
        sleep(Duration::from_secs(5)).await;
        Ok(json!({}))
    });
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let slow = client.start("test/run", json!({})).await;
    let quick = client.start("test/echo", json!({})).await;
    let order: Vec<_> = client.finish().await.iter().map(|it| it["id"].clone()).collect();
    assert_eq!(order, [quick, slow]);
}

#[tokio::test(start_paused = true)]
async fn a_cancelled_request_gets_no_further_message_and_its_action_still_finishes() {
    let acted = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&acted);
    let server = running(move |_, cx| {
        let (count, reporter) = (Arc::clone(&count), cx.reporter());
        cx.act(async move {
            sleep(Duration::from_secs(100)).await;
            reporter.progress(1.0, None, None);
            Ok(json!({ "n": count.fetch_add(1, SeqCst) }))
        })
    });
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let id = client.start("test/run", json!({ "_meta": { "progressToken": 1 } })).await;
    cancel(&mut client, id).await;
    cancel(&mut client, 999).await;
    assert_eq!(client.finish().await, Vec::<serde_json::Value>::new());
    assert_eq!(acted.load(SeqCst), 1);
}

#[tokio::test(start_paused = true)]
async fn at_the_limit_requests_are_refused_and_cancellations_are_heard() {
    let server = running(|_, _| pending()).limits(|limits| limits.requests_in_flight = 2);
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let first = client.start("test/run", json!({})).await;
    client.start("test/run", json!({})).await;
    assert!(
        client
            .error("test/echo", json!({}))
            .await
            .message
            .contains("limit of 2 requests in flight")
    );
    cancel(&mut client, first).await;
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
}

#[tokio::test(start_paused = true)]
async fn a_burst_past_the_limit_is_slowed_down_while_requests_keep_finishing() {
    let server = running(|_, _| async {
        sleep(Duration::from_millis(10)).await;
        Ok(json!({}))
    });
    let server = server.limits(|limits| limits.requests_in_flight = 2).build().unwrap();
    let mut client = Client::connect(&server, Revision::LATEST).await;
    for _ in 0..100 {
        client.start("test/run", json!({})).await;
    }
    assert_eq!(client.finish().await.iter().filter(|it| it.get("result").is_some()).count(), 100);
}

#[tokio::test(start_paused = true)]
async fn an_id_that_is_in_use_is_refused_and_a_stuck_handler_does_not_block_the_exit() {
    let mut client =
        Client::connect(&running(|_, _| pending()).build().unwrap(), Revision::V2025_06_18).await;
    let id = client.start("test/run", json!({})).await;
    client.send(json!({ "jsonrpc": "2.0", "id": id, "method": "test/echo" })).await;
    let answers = client.finish().await;
    assert_eq!(answers.iter().map(|it| &it["error"]["code"]).collect::<Vec<_>>(), [-32600, 504]);
}

#[tokio::test]
async fn a_panic_fails_its_own_request_only() {
    let server = running(|params, cx| {
        assert_ne!(params["when"], "at once", "secret");
        async move {
            assert_ne!(params["when"], "inline", "secret");
            tokio::task::yield_now().await;
            assert_ne!(params["when"], "later", "secret");
            cx.offload(|| panic!("secret")).await
        }
    });
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    for when in ["at once", "inline", "later", "on a thread"] {
        let error = client.error("test/run", json!({ "when": when })).await;
        assert_eq!((error.code, error.message.contains("secret")), (-32603, false), "{when}");
    }
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
}

#[tokio::test]
async fn offloaded_work_leaves_the_reader_free() {
    let release = Arc::new(Notify::new());
    let released = Arc::clone(&release);
    let server = running(move |_, cx| {
        let (released, runtime) = (Arc::clone(&released), tokio::runtime::Handle::current());
        async move {
            cx.offload(move || runtime.block_on(released.notified())).await.map(|()| json!({}))
        }
    });
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let heavy = client.start("test/run", json!({})).await;
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
    release.notify_one();
    assert!(client.response(heavy).await.is_ok());
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_stops_being_read() {
    let calls = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&calls);
    let server = running(move |_, _| {
        count.fetch_add(1, SeqCst);
        async { Ok(json!({ "big": "x".repeat(10_000) })) }
    });
    let server = server.limits(|limits| limits.queued_output_bytes = 100_000).build().unwrap();
    let (_unread, mut input) = server.connect(Identity::default());
    let hello = concat!(
        r#"{"jsonrpc":"2.0","id":0,"method":"initialize","#,
        r#""params":{"protocolVersion":"2025-06-18"}}"#
    );
    let flood = format!(
        "{hello}\n{}",
        "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"test/run\"}\n".repeat(10_000)
    );
    assert!(
        tokio::time::timeout(Duration::from_secs(60), input.write_all(flood.as_bytes()))
            .await
            .is_err()
    );
    assert!((1..60).contains(&calls.load(SeqCst)), "{calls:?}");
}

#[tokio::test]
async fn a_blocking_action_leaves_the_reader_free_and_finishes_though_it_is_cancelled() {
    let (release, acted) = (Arc::new(Notify::new()), Arc::new(AtomicUsize::new(0)));
    let shared = (Arc::clone(&release), Arc::clone(&acted));
    let server = running(move |_, cx| {
        let ((released, count), runtime) = (shared.clone(), tokio::runtime::Handle::current());
        cx.act_blocking(move || {
            runtime.block_on(released.notified());
            Ok(json!({ "n": count.fetch_add(1, SeqCst) }))
        })
    });
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let id = client.start("test/run", json!({})).await;
    cancel(&mut client, id).await;
    client.result("test/echo", json!({})).await;
    release.notify_one();
    assert_eq!((client.finish().await.len(), acted.load(SeqCst)), (0, 1));
}
