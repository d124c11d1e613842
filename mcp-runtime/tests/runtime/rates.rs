//! Each caller's allowance.

use std::time::Duration;

use mcp_protocol::Revision;
use mcp_runtime::testing::Client;
use serde_json::json;
use tokio::time::sleep;

use crate::{
    bearer::{Names, guarded},
    fixture::builder,
    web::*,
};

#[tokio::test(start_paused = true)]
async fn a_stream_s_caller_is_slowed_to_the_rate_and_told_how_long_to_wait() {
    let server = builder().limits(|it| it.local_requests_per_minute = 3).build().unwrap();
    let mut client = Client::connect(&server, Revision::LATEST).await;
    for _ in 0..2 {
        client.result("test/echo", json!({})).await;
    }
    for _ in 0..50 {
        let error = client.error("test/echo", json!({})).await;
        assert!(error.code == 429 && error.message.contains("3 requests a minute"), "{error}");
        assert_eq!(error.data.unwrap()["retryAfterMs"], 20_000);
    }
    sleep(Duration::from_secs(20)).await;
    client.result("test/echo", json!({})).await;
    client.error("test/echo", json!({})).await;
}

#[tokio::test(start_paused = true)]
async fn over_http_the_rate_is_each_subject_s_own_whatever_their_token() {
    let endpoint = guarded(builder().limits(|it| it.requests_per_minute = 2), &Names::default());
    let status = async |token: &str| echo(&endpoint, &[("authorization", token)]).await.0;
    assert_eq!([status("Bearer ana").await, status("Bearer ana+other").await], [200, 200]);
    for number in 0..200 {
        assert_eq!(status(&format!("Bearer guest{number}")).await, 200);
    }
    let (refused, headers, _) = echo(&endpoint, &[("authorization", "Bearer ana")]).await;
    assert_eq!((refused, headers["retry-after"].to_str().unwrap()), (429, "30"));
    sleep(Duration::from_secs(30)).await;
    assert_eq!(status("Bearer ana").await, 200);
}

#[tokio::test(start_paused = true)]
async fn callers_with_no_identity_share_the_local_rate() {
    let endpoint = endpoint(builder().limits(|it| it.local_requests_per_minute = 1));
    assert_eq!([echo(&endpoint, &[]).await.0, echo(&endpoint, &[]).await.0], [200, 429]);
}

#[tokio::test(start_paused = true)]
async fn one_caller_cannot_take_every_stream() {
    let endpoint = guarded(builder().limits(|it| it.open_per_caller = 1), &Names::default());
    let listen = async |token| {
        let params = json!({ "notifications": {} });
        stateless(&endpoint, "subscriptions/listen", params, &[("authorization", token)]).await
    };
    let first = listen("Bearer ana").await;
    assert_eq!(listen("Bearer ana").await.status(), 429);
    assert_eq!(listen("Bearer bo").await.status(), 200);
    drop(first);
    sleep(Duration::from_secs(1)).await;
    assert_eq!(listen("Bearer ana").await.status(), 200);
}

#[tokio::test(start_paused = true)]
async fn a_caller_s_new_sessions_end_their_own_and_nobody_else_s() {
    let server = builder().limits(|it| (it.sessions, it.open_per_caller) = (4, 2));
    let endpoint = guarded(server, &Names::default());
    let mut sessions = Vec::new();
    for token in ["Bearer ana"].into_iter().chain(["Bearer bo"; 9]) {
        let hello =
            request("initialize", json!({ "protocolVersion": "2025-11-25", "capabilities": {} }));
        let response = send(&endpoint, "POST", &[("authorization", token)], &hello).await;
        sessions.push((token, response.headers()["mcp-session-id"].to_str().unwrap().to_owned()));
        sleep(Duration::from_secs(1)).await;
    }
    for (number, (token, id)) in sessions.iter().enumerate() {
        let headers = [("authorization", *token), ("mcp-session-id", id)];
        let status = send(&endpoint, "POST", &headers, &request("ping", json!({}))).await.status();
        assert_eq!(status == 200, [0, 8, 9].contains(&number), "{number}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_large_body_counts_against_the_rate_whatever_is_in_it() {
    let endpoint = guarded(builder().limits(|it| it.requests_per_minute = 1), &Names::default());
    let (junk, headers) = (json!("x".repeat(100_000)), [("authorization", "Bearer ana")]);
    for expected in [400, 429] {
        assert_eq!(send(&endpoint, "POST", &headers, &junk).await.status(), expected);
    }
}
