//! What only HTTP has: tokens, mirrored headers, sessions, and someone else's app around the endpoint.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use axum::{Router, extract::Request, http::StatusCode, middleware::map_request};
use mcp_host::{Error, Revision};
use mcp_runtime::{Identity, http::Endpoint};
use mcp_tools::{ToolInfo, Tools, from_fn};
use serde_json::json;
use tower_service::Service;

use crate::ways::{host, listener, serve_http, server};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Routed {
    #[schemars(extend("x-mcp-header" = "City"))]
    city: String,
}

fn tools() -> Tools {
    Tools::new().with(from_fn(ToolInfo::new("visit", ""), |args: Routed, cx| async move {
        Ok(format!("{:?} in {}", cx.caller().identity().subject(), args.city))
    }))
}

async fn sign_in(mut request: Request) -> Result<Request, StatusCode> {
    // As some firewalls do.
    if !request.headers().contains_key("user-agent") {
        return Err(StatusCode::FORBIDDEN);
    }
    if request.headers().get("authorization").is_none_or(|it| it != "Bearer secret") {
        return Err(StatusCode::UNAUTHORIZED);
    }
    request.extensions_mut().insert(Identity::new("ana"));
    Ok(request)
}

#[tokio::test]
async fn the_endpoint_mounts_in_an_axum_app_behind_its_own_sign_in() {
    let endpoint = Endpoint::builder(server().with(tools()).build().unwrap()).build();
    let app = Router::new().nest_service("/mcp", endpoint).layer(map_request(sign_in));
    let (listener, url) = listener().await;
    tokio::spawn(async { axum::serve(listener, app).await });

    for (revision, url) in
        [(Revision::LATEST, url.clone()), (Revision::V2025_03_26, format!("{url}/"))]
    {
        let model =
            host().revision(revision).token("secret").http(&url).await.unwrap().seats().model;
        // The host has not listed the tools, so it learns of the mirrored argument by being refused.
        let result = model.call_tool("visit", json!({ "city": "Málaga" })).await.unwrap();
        assert_eq!(result.text(), r#"Some("ana") in Málaga"#);
    }
    assert!(matches!(host().http(&url).await, Err(Error::Http { status: 401, .. })));
}

#[tokio::test]
async fn closing_a_host_ends_its_session() {
    let url =
        serve_http(server().with(tools()).limits(|limits| limits.sessions = 1).build().unwrap())
            .await;
    let connect = || host().revision(Revision::V2025_11_25).http(&url);
    let first = connect().await.unwrap();
    assert!(matches!(connect().await, Err(Error::Http { status: 429, .. })));
    first.close().await.unwrap();
    connect().await.unwrap();
}

#[tokio::test]
async fn a_session_that_the_server_forgot_is_begun_again() {
    // With no room for its stream of changes, a session is idle between requests, and the next one evicts it.
    let server =
        server().with(tools()).limits(|limits| (limits.sessions, limits.subscriptions) = (1, 0));
    let url = serve_http(server.build().unwrap()).await;
    let connect = || host().revision(Revision::V2025_11_25).http(&url);
    let (first, second) = (connect().await.unwrap(), connect().await.unwrap());
    for host in [first, second] {
        assert_eq!(host.seats().model.tools().await.unwrap().len(), 1);
    }
}

/// The server restarts behind one URL, and turns the first new `initialize` away.
#[tokio::test]
async fn a_host_that_only_watches_finds_a_restarted_server() {
    let list = tools();
    let endpoint = || Endpoint::builder(server().with(list.clone()).build().unwrap()).build();
    let (old, new, stage) = (endpoint(), endpoint(), Arc::new(AtomicUsize::new(0)));
    let (routes, (begun, mut has_begun)) =
        ((old.clone(), new, Arc::clone(&stage)), tokio::sync::mpsc::unbounded_channel());
    let app = Router::new().fallback(async move |request: Request| {
        let (mut old, mut new, stage) = routes;
        let (is_first, is_get) =
            (!request.headers().contains_key("mcp-session-id"), request.method() == "GET");
        let response = match stage.load(SeqCst) {
            0 => return Ok(old.call(request).await.unwrap()),
            1 if is_first => {
                return Err((
                    StatusCode::SERVICE_UNAVAILABLE,
                    stage.fetch_add(1, SeqCst).to_string(),
                ));
            }
            _ => new.call(request).await.unwrap(),
        };
        if is_get && response.status() == 200 {
            begun.send(()).unwrap();
        }
        Ok(response)
    });
    let (listener, url) = listener().await;
    tokio::spawn(async { axum::serve(listener, app).await });
    let host = host().revision(Revision::V2025_11_25).http(&url).await.unwrap();
    let mut watch = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();

    stage.store(1, SeqCst);
    old.drain().await;
    let heard = async {
        has_begun.recv().await;
        // First for what it may have missed.
        watch.next().await?;
        list.remove("visit");
        watch.next().await
    };
    assert!(tokio::time::timeout(Duration::from_secs(30), heard).await.unwrap().is_some());
    assert_eq!(stage.load(SeqCst), 2);
}

#[tokio::test]
async fn a_stateless_watch_outlasts_a_restart_and_tells_what_it_may_have_missed() {
    let (list, (listener, url)) = (tools(), listener().await);
    let endpoint = || Endpoint::builder(server().with(list.clone()).build().unwrap()).build();
    let (old, new, restarted) = (endpoint(), endpoint(), Arc::new(AtomicUsize::new(0)));
    let routes = ([old.clone(), new], Arc::clone(&restarted));
    let app = Router::new().fallback(async move |request: Request| {
        let (mut endpoints, restarted) = routes;
        endpoints[restarted.load(SeqCst)].call(request).await.unwrap()
    });
    tokio::spawn(async { axum::serve(listener, app).await });
    let host = host().revision(Revision::LATEST).http(&url).await.unwrap();
    let mut watch = host.watch(mcp_protocol::tools::ToolListChanged).await.unwrap();

    restarted.store(1, SeqCst);
    old.drain().await;
    assert!(watch.next().await.is_some());
    list.remove("visit");
    assert!(watch.next().await.is_some());
    host.close().await.unwrap();
    assert!(watch.next().await.is_none());
}

#[tokio::test]
async fn a_request_that_was_never_sent_is_told_from_one_that_was_cut_off() {
    let (listener, url) = listener().await;
    let hang_up = async move { listener.accept().await.unwrap().0.readable().await.unwrap() };
    let (cut_off, ()) = tokio::join!(host().http(&url), hang_up);
    assert!(matches!(cut_off, Err(Error::Interrupted(_))), "{cut_off:?}");
    assert!(matches!(host().http(&url).await, Err(Error::Unreachable(_))));
}

#[tokio::test]
async fn a_token_never_goes_out_in_the_clear() {
    let refusal = host().token("secret").http("http://rooms.invalid/mcp").await.unwrap_err();
    assert!(refusal.to_string().contains("use https://"), "{refusal}");
}
