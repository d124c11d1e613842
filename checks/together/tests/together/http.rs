//! What only HTTP has: tokens, mirrored headers, sessions, and an axum app around the endpoint.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use axum::{Router, extract::Request, http::StatusCode, middleware::map_request};
use mcp_host::{Error, Revision};
use mcp_protocol::tools::ToolListChanged;
use mcp_runtime::{Identity, http::Endpoint};
use mcp_tools::{ToolInfo, Tools, from_fn};
use serde_json::json;
use tokio::sync::mpsc;
use tower_service::Service;

use crate::setup::{host, listener, serve_app, serve_http, server};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Visit {
    #[schemars(extend("x-mcp-header" = "City"))]
    city: String,
}

fn tools() -> Tools {
    Tools::new().with(from_fn(ToolInfo::new("visit", ""), |args: Visit, cx| async move {
        Ok(format!("{:?} in {}", cx.caller().identity().subject(), args.city))
    }))
}

fn endpoint(tools: &Tools) -> Endpoint {
    let server = server().with(tools.clone()).build().unwrap();
    Endpoint::builder(server).build()
}

async fn sign_in(mut request: Request) -> Result<Request, StatusCode> {
    // As some firewalls do.
    if !request.headers().contains_key("user-agent") {
        return Err(StatusCode::FORBIDDEN);
    }
    if request.headers().get("authorization").is_none_or(|value| value != "Bearer secret") {
        return Err(StatusCode::UNAUTHORIZED);
    }
    request.extensions_mut().insert(Identity::new("ana"));
    Ok(request)
}

#[tokio::test]
async fn the_endpoint_mounts_in_an_axum_app_behind_its_own_sign_in() {
    let app = Router::new().nest_service("/mcp", endpoint(&tools())).layer(map_request(sign_in));
    let url = serve_app(app).await;

    let with_slash = format!("{url}/");
    for (revision, url) in [(Revision::LATEST, &url), (Revision::V2025_03_26, &with_slash)] {
        let host = host().revision(revision).token("secret").http(url).await.unwrap();
        // The host has not listed the tools, so it learns of the mirrored argument by a refusal.
        let arguments = json!({ "city": "Málaga" });
        let result = host.seats().model.call_tool("visit", arguments).await.unwrap();
        assert_eq!(result.text(), r#"Some("ana") in Málaga"#);
    }
    assert!(matches!(host().http(&url).await, Err(Error::Http { status: 401, .. })));
}

#[tokio::test]
async fn closing_a_host_ends_its_session() {
    let server = server().with(tools()).limits(|limits| limits.sessions = 1);
    let url = serve_http(server.build().unwrap()).await;
    let connect = || host().revision(Revision::V2025_11_25).http(&url);
    let first = connect().await.unwrap();
    assert!(matches!(connect().await, Err(Error::Http { status: 429, .. })));
    first.close().await.unwrap();
    connect().await.unwrap();
}

#[tokio::test]
async fn a_session_that_the_server_forgot_is_begun_again() {
    // With no room for its stream of changes, a session is idle between requests. So the next
    // session evicts it.
    let server = server().with(tools()).limits(|limits| {
        limits.sessions = 1;
        limits.subscriptions = 0;
    });
    let url = serve_http(server.build().unwrap()).await;
    let connect = || host().revision(Revision::V2025_11_25).http(&url);
    let first = connect().await.unwrap();
    let second = connect().await.unwrap();
    for host in [first, second] {
        assert_eq!(host.seats().model.tools().await.unwrap().len(), 1);
    }
}

/// The server restarts behind one URL, and turns the first new `initialize` away.
#[tokio::test]
async fn a_host_that_only_watches_finds_a_restarted_server() {
    const OLD_IS_UP: usize = 0;
    const RESTARTING: usize = 1;
    const NEW_IS_UP: usize = 2;

    let tools = tools();
    let old = endpoint(&tools);
    let mut new = endpoint(&tools);
    let stage = Arc::new(AtomicUsize::new(OLD_IS_UP));
    let (stream_opened, mut opened_streams) = mpsc::unbounded_channel();
    let route = {
        let mut old = old.clone();
        let stage = Arc::clone(&stage);
        async move |request: Request| {
            let is_initialize = !request.headers().contains_key("mcp-session-id");
            let is_get = request.method() == "GET";
            let response = match stage.load(SeqCst) {
                OLD_IS_UP => return Ok(old.call(request).await.unwrap()),
                RESTARTING if is_initialize => {
                    stage.store(NEW_IS_UP, SeqCst);
                    return Err((StatusCode::SERVICE_UNAVAILABLE, "restarting"));
                }
                _ => new.call(request).await.unwrap(),
            };
            if is_get && response.status() == 200 {
                stream_opened.send(()).unwrap();
            }
            Ok(response)
        }
    };
    let url = serve_app(Router::new().fallback(route)).await;
    let host = host().revision(Revision::V2025_11_25).http(&url).await.unwrap();
    let mut watch = host.watch(ToolListChanged).await.unwrap();

    stage.store(RESTARTING, SeqCst);
    old.drain().await;
    let next_change = async {
        opened_streams.recv().await;
        // The first notification stands for whatever the host may have missed.
        watch.next().await?;
        tools.remove("visit");
        watch.next().await
    };
    let change = tokio::time::timeout(Duration::from_secs(30), next_change).await.unwrap();
    assert!(change.is_some());
    assert_eq!(stage.load(SeqCst), NEW_IS_UP);
}

#[tokio::test]
async fn a_stateless_watch_outlasts_a_restart_and_tells_what_it_may_have_missed() {
    let tools = tools();
    let old = endpoint(&tools);
    let restarts = Arc::new(AtomicUsize::new(0));
    let route = {
        let mut endpoints = [old.clone(), endpoint(&tools)];
        let restarts = Arc::clone(&restarts);
        async move |request: Request| endpoints[restarts.load(SeqCst)].call(request).await.unwrap()
    };
    let url = serve_app(Router::new().fallback(route)).await;
    let host = host().revision(Revision::LATEST).http(&url).await.unwrap();
    let mut watch = host.watch(ToolListChanged).await.unwrap();

    restarts.store(1, SeqCst);
    old.drain().await;
    assert!(watch.next().await.is_some());
    tools.remove("visit");
    assert!(watch.next().await.is_some());
    host.close().await.unwrap();
    assert!(watch.next().await.is_none());
}

#[tokio::test]
async fn a_request_that_was_never_sent_is_told_from_one_that_was_cut_off() {
    let (listener, url) = listener().await;
    let hang_up = async move {
        let (stream, _) = listener.accept().await.unwrap();
        stream.readable().await.unwrap();
    };
    let (cut_off, ()) = tokio::join!(host().http(&url), hang_up);
    assert!(matches!(cut_off, Err(Error::Interrupted(_))), "{cut_off:?}");
    assert!(matches!(host().http(&url).await, Err(Error::Unreachable(_))));
}

#[tokio::test]
async fn a_token_never_goes_out_in_the_clear() {
    let refusal = host().token("secret").http("http://rooms.invalid/mcp").await.unwrap_err();
    assert!(refusal.to_string().contains("use https://"), "{refusal}");
}
