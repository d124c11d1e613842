//! Progress and log messages.

use mcp_protocol::{Revision, meta, reporting::LogLevel};
use mcp_runtime::{Logging, ServerBuilder, testing::Client};
use serde_json::{Value, json};

use crate::fixture::running;

fn talkative() -> ServerBuilder {
    running(|_, cx| async move {
        for done in [1.0, 1.0, f64::NAN, 0.5, 2.0] {
            cx.reporter().progress(done, Some(2.0), Some("working"));
        }
        cx.reporter().log(LogLevel::Debug, "detail");
        cx.reporter().log(LogLevel::Error, "trouble");
        Ok(json!({}))
    })
}

async fn heard(mut client: Client, meta: Value) -> Vec<Value> {
    client.result("test/run", json!({ "_meta": meta })).await;
    client.finish().await.into_iter().map(|mut it| it["params"].take()).collect()
}

#[tokio::test]
async fn progress_is_sent_if_asked_for_and_only_grows() {
    let server = talkative().build().unwrap();
    assert!(heard(Client::connect(&server, Revision::LATEST).await, json!({})).await.is_empty());
    let asked = json!({ "progressToken": "t" });
    let step = |done: f64| json!({ "progressToken": "t", "progress": done, "total": 2.0 });
    assert_eq!(
        heard(Client::connect(&server, Revision::V2024_11_05).await, asked.clone()).await,
        [step(1.0), step(2.0)]
    );
    assert_eq!(
        heard(Client::connect(&server, Revision::LATEST).await, asked).await[0]["message"],
        "working"
    );
}

#[tokio::test]
async fn the_log_level_is_the_request_s_or_the_session_s() {
    let server = talkative().with(Logging).build().unwrap();
    let stateless = || Client::connect(&server, Revision::LATEST);
    assert!(heard(stateless().await, json!({})).await.is_empty());
    assert_eq!(
        heard(stateless().await, json!({ meta::LOG_LEVEL: "warning" })).await,
        [json!({ "level": "error", "data": "trouble" })]
    );
    assert_eq!(
        stateless()
            .await
            .error("test/run", json!({ "_meta": { meta::LOG_LEVEL: "loud" } }))
            .await
            .code,
        -32602
    );

    let mut session = Client::connect(&server, Revision::V2025_06_18).await;
    session.result("logging/setLevel", json!({ "level": "debug" })).await;
    assert_eq!(heard(session, json!({})).await.len(), 2);
}

#[tokio::test]
async fn a_server_that_does_not_advertise_logging_sends_none() {
    let client = Client::connect(&talkative().build().unwrap(), Revision::LATEST).await;
    assert!(heard(client, json!({ meta::LOG_LEVEL: "debug" })).await.is_empty());
}
