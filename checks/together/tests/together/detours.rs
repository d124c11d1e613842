//! What lies between a host and a server over HTTP: redirects, a busy server, and broken streams.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    time::Duration,
};

use axum::{
    Router,
    extract::Request,
    http::{HeaderMap, StatusCode, header},
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
    routing::any,
};
use mcp_host::{Error, Revision};
use mcp_prompts::{PromptExt, PromptInfo, Prompts};
use mcp_runtime::http::Endpoint;
use mcp_tools::{ToolInfo, Tools};
use serde_json::json;

use crate::setup::{host, serve_app, server};

const TOKEN: &str = "a-secret-token";

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Word {
    word: String,
}

fn app() -> Router {
    let tool = mcp_tools::from_fn(ToolInfo::new("echo", ""), async |it: Word, _| Ok(it.word));
    let prompt = mcp_prompts::from_fn(PromptInfo::new("echo", ""), async |it: Word, _| Ok(it.word));
    let prompts = Prompts::new().with(prompt.with_suggestions("word", ["hi"]));
    let server = server().with(Tools::new().with(tool)).with(prompts).build().unwrap();
    Router::new().nest_service("/mcp", Endpoint::builder(server).build())
}

/// Has `interfere` answer requests in the server's place. It gets the number of each.
async fn serve_with(interfere: fn(usize) -> Option<Response>) -> (String, Arc<AtomicUsize>) {
    let count = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&count);
    let layer = from_fn(move |request: Request, next: Next| {
        let number = counter.fetch_add(1, SeqCst) + 1;
        async move {
            match interfere(number) {
                Some(response) => response,
                None => next.run(request).await,
            }
        }
    });
    (serve_app(app().layer(layer)).await, count)
}

fn redirect(status: u16, to: String) -> axum::routing::MethodRouter {
    any(async move || (StatusCode::from_u16(status).unwrap(), [(header::LOCATION, to)]))
}

#[tokio::test]
async fn a_redirect_on_the_same_origin_is_followed_with_the_body() {
    for status in [301, 302, 307, 308] {
        let url = serve_app(app().route("/old", redirect(status, "/mcp".to_owned()))).await;
        for revision in [Revision::LATEST, Revision::LATEST_HANDSHAKE] {
            let host = host().revision(revision).http(&url.replace("/mcp", "/old")).await.unwrap();
            let echo = host.seats().model.call_tool("echo", json!({ "word": "hi" })).await;
            assert_eq!(echo.unwrap().text(), "hi");
        }
    }
}

#[tokio::test]
async fn a_redirect_to_another_origin_is_named_and_nothing_goes_there() {
    let (elsewhere, requests) = serve_with(|_| None).await;
    let url = serve_app(Router::new().route("/mcp", redirect(307, elsewhere.clone()))).await;
    let error = host().token(TOKEN).http(&url).await.unwrap_err().to_string();
    assert!(error.contains(&format!("another origin, {elsewhere}")), "{error}");
    assert_eq!(requests.load(SeqCst), 0);
}

#[tokio::test]
async fn a_circle_of_redirects_ends() {
    let url = serve_app(Router::new().route("/mcp", redirect(307, "/mcp".to_owned()))).await;
    assert!(host().http(&url).await.unwrap_err().to_string().contains("more than 5 times"));
}

#[tokio::test]
async fn a_server_that_repeats_the_token_does_not_get_it_into_the_error() {
    let echo = async |headers: HeaderMap| {
        (StatusCode::UNAUTHORIZED, format!("Bad: {}", headers["authorization"].to_str().unwrap()))
    };
    let url = serve_app(Router::new().route("/mcp", any(echo))).await;
    let error = host().token(TOKEN).http(&url).await.unwrap_err();
    assert_eq!(error.to_string(), "HTTP 401: Bad: Bearer [secret]");

    let escaped = async || (StatusCode::UNAUTHORIZED, r#"{"bad": "a\u002dsecret-token"}"#);
    let url = serve_app(Router::new().route("/mcp", any(escaped))).await;
    let error = host().token(TOKEN).http(&url).await.unwrap_err();
    assert_eq!(error.to_string(), r#"HTTP 401: {"bad":"[secret]"}"#);
}

fn busy(retry_after: &'static str) -> Option<Response> {
    Some(
        (StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, retry_after)], "Busy")
            .into_response(),
    )
}

#[tokio::test]
async fn retry_after_is_reported_in_seconds_or_as_a_date() {
    let (url, _) = serve_with(|_| busy("120")).await;
    let error = host().wait_when_busy(Duration::from_secs(60)).http(&url).await.unwrap_err();
    assert_eq!(error.retry_after(), Some(Duration::from_secs(120)));
    assert_eq!(error.to_string(), "HTTP 429: Busy (try again in 120 s)");

    let (url, requests) = serve_with(|_| busy("Wed, 21 Oct 2015 07:28:00 GMT")).await;
    assert_eq!(host().http(&url).await.unwrap_err().retry_after(), Some(Duration::ZERO));
    assert_eq!(requests.load(SeqCst), 1);
}

#[tokio::test]
async fn on_request_a_busy_server_is_waited_for_and_not_for_ever() {
    let patient = || host().wait_when_busy(Duration::from_millis(120));
    let (url, _) = serve_with(|number| if number < 3 { busy("0") } else { None }).await;
    patient().http(&url).await.unwrap();

    let (url, requests) = serve_with(|_| busy("0")).await;
    assert!(matches!(patient().http(&url).await, Err(Error::Http { status: 429, .. })));
    assert_eq!(requests.load(SeqCst), 3);
}

#[tokio::test]
async fn after_a_broken_stream_a_prompt_and_a_completion_are_repeated_and_a_call_is_not() {
    let (url, requests) = serve_with(|number| {
        let ends_early = ([(header::CONTENT_TYPE, "text/event-stream")], ": wait\n\n");
        (number % 2 == 0).then(|| ends_early.into_response())
    })
    .await;
    let seats = host().http(&url).await.unwrap().seats();

    let prompt = seats.user.get_prompt("echo", &[("word", "hi")]).await.unwrap();
    assert_eq!(prompt.messages[0].content.as_text(), Some("hi"));
    assert_eq!(seats.user.complete_argument("echo", "word", "h").await.unwrap(), ["hi"]);
    assert!(seats.model.call_tool("echo", json!({ "word": "hi" })).await.is_err());
    assert_eq!(requests.load(SeqCst), 1 + 2 + 2 + 1);
}
