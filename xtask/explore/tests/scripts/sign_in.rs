//! `explore URL` on a server that wants a token.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Command, Stdio},
};

use axum::{Router, extract::Request, http::StatusCode, middleware::map_request, routing::post};
use mcp_runtime::{Implementation, Server, http::Endpoint};
use mcp_tools::{NoArguments, ToolInfo, Tools, from_fn};
use reqwest::Url;
use tokio::{net::TcpListener, runtime::Runtime};
use xtask::piped;

use crate::harness::command;

/// It is its own issuer, on the default paths of revision 2025-03-26. Returns its URL.
fn serve(runtime: &Runtime) -> String {
    let greet = from_fn(ToolInfo::new("greet", ""), async |_: NoArguments, _| Ok("Hi"));
    let server = Server::builder(Implementation::new("club", "1")).with(Tools::new().with(greet));
    let guard = async |request: Request| match request.headers().get("authorization") {
        Some(value) if value == "Bearer secret-token" => Ok(request),
        _ => Err(StatusCode::UNAUTHORIZED),
    };
    let app = Router::new()
        .nest_service("/mcp", Endpoint::builder(server.build().unwrap()).build())
        .route_layer(map_request(guard))
        .route("/register", post(async || r#"{"client_id": "c"}"#))
        .route("/token", post(async || r#"{"access_token": "secret-token"}"#));

    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}/mcp", listener.local_addr().unwrap());
    runtime.spawn(async { axum::serve(listener, app).await });
    url
}

fn explore(url: &str, folder: &Path) -> Command {
    let mut explore = command();
    explore
        .env_remove("MCP_TOKEN")
        .args([url, "--wire", "--token-file"])
        .arg(folder.join("t.json"));
    explore
}

#[test]
fn the_user_signs_in_once_and_is_remembered() {
    let runtime = Runtime::new().unwrap();
    let url = serve(&runtime);
    let folder = tempfile::tempdir().unwrap();

    let declined = piped::run(&mut explore(&url, folder.path()), "no\n").unwrap();
    assert!(!declined.succeeded && declined.stderr.contains("did not agree to sign in"));

    let mut first = explore(&url, folder.path());
    let mut first = first.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    let page: Url =
        lines.find(|line| line.contains("/authorize?")).unwrap().trim().parse().unwrap();
    let (_, state) = page.query_pairs().find(|(name, _)| name == "state").unwrap();
    let mut keyboard = first.stdin.take().unwrap();
    writeln!(keyboard, "http://127.0.0.1/callback?code=1&state={state}\ncall greet").unwrap();
    drop(keyboard);
    assert!(lines.any(|line| line == "  Hi"));
    assert!(first.wait().unwrap().success());

    let second = piped::run(&mut explore(&url, folder.path()), "call greet\n").unwrap();
    assert!(second.succeeded && second.stdout.contains("  Hi"), "{second:?}");
    assert!(!format!("{second:?}").contains("secret-token"));
}
