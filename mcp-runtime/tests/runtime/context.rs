//! What a handler sees beside its arguments, and how it fails.

use std::{io, time::Duration};

use bytes::Bytes;
use http_body_util::Full;
use mcp_protocol::Revision;
use mcp_runtime::{Error, ErrorKind, OrFail, ServerBuilder, middleware::Timeout, testing::Client};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tower_service::Service;

use crate::{fixture::running, web};

#[derive(Clone)]
struct Tenant(&'static str);

fn showing_its_http_request() -> ServerBuilder {
    running(async |_, cx| {
        let Some(request) = cx.http_request() else { return Ok(json!({ "http": false })) };
        let tenant = request.extensions.get().map(|Tenant(name)| name);
        Ok(json!({ "region": request.headers["x-region"].to_str()?, "tenant": tenant }))
    })
}

#[tokio::test]
async fn a_handler_sees_the_headers_and_extensions_of_its_own_http_request() {
    let mut endpoint = web::endpoint(showing_its_http_request());
    let session = web::begin(&endpoint).await;
    for (region, tenant) in [("north", "acme"), ("south", "globex")] {
        let head = web::head("POST", &[("mcp-session-id", &session), ("x-region", region)]);
        let body = Full::<Bytes>::from(web::request("test/run", json!({})).to_string());
        let request = head.extension(Tenant(tenant)).body(body).unwrap();
        let (_, _, answer) = web::whole(endpoint.call(request).await.unwrap()).await;
        let answer: Value = answer.parse().unwrap();
        assert_eq!(answer["result"], json!({ "region": region, "tenant": tenant }));
    }

    let server = showing_its_http_request().build().unwrap();
    let mut over_a_stream = Client::connect(&server, Revision::LATEST).await;
    assert_eq!(over_a_stream.result("test/run", json!({})).await["http"], false);
}

/// Its handler offloads a loop that ends only when it sees a cancellation. The channel says "began", then "ended".
fn looping() -> (ServerBuilder, mpsc::UnboundedReceiver<&'static str>) {
    let (sender, events) = mpsc::unbounded_channel();
    let server = running(move |_, cx| {
        let sender = sender.clone();
        let cancellation = cx.cancellation();
        let was_cancelled_at_first = cancellation.is_cancelled();
        let work = move || {
            sender
                .send(if was_cancelled_at_first { "cancelled too early" } else { "began" })
                .unwrap();
            while !cancellation.is_cancelled() {
                std::thread::yield_now();
            }
            sender.send("ended").unwrap();
            json!({})
        };
        async move { cx.offload(work).await }
    });
    (server, events)
}

#[tokio::test]
async fn offloaded_work_sees_that_its_request_is_cancelled() {
    let (server, mut events) = looping();
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let id = client.start("test/run", json!({})).await;
    assert_eq!(events.recv().await, Some("began"));
    client.notify("notifications/cancelled", json!({ "requestId": id })).await;
    assert_eq!(events.recv().await, Some("ended"));
}

#[tokio::test]
async fn offloaded_work_sees_that_its_request_has_timed_out() {
    let (server, mut events) = looping();
    let server = server.layer(Timeout::new(Duration::from_millis(1))).build().unwrap();
    let mut client = Client::connect(&server, Revision::LATEST).await;
    assert_eq!(client.error("test/run", json!({})).await.code, 504);
    assert_eq!(events.recv().await, Some("began"));
    assert_eq!(events.recv().await, Some("ended"));
}

#[test]
fn any_failure_becomes_ours_with_its_context_and_its_causes() {
    let from_anyhow: anyhow::Result<()> = Err(anyhow::anyhow!("disk full").context("cannot write"));
    assert_eq!(
        from_anyhow.or_fail("Not saved").unwrap_err().message(),
        "Not saved: cannot write: disk full"
    );

    let boxed: Result<(), Box<dyn std::error::Error + Send + Sync>> = Err("no route".into());
    assert_eq!(boxed.or_fail("Not sent").unwrap_err().message(), "Not sent: no route");
    let boxed: Result<(), Box<dyn std::error::Error>> = Err("no route".into());
    assert_eq!(boxed.or_fail("Not sent").unwrap_err().kind(), ErrorKind::Failed);

    let missing: Error = None::<()>.or_not_found("No such note.").unwrap_err();
    assert_eq!((missing.kind(), missing.message()), (ErrorKind::NotFound, "No such note."));

    let secret = Err::<(), _>(io::Error::other("password hunter2"))
        .or_internal("cannot sign in")
        .unwrap_err();
    assert_eq!(secret.kind(), ErrorKind::Internal);
    assert!(!secret.message().contains("hunter2"));
}
