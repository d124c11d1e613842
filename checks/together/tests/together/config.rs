//! The `mcpServers` JSON, as people have it.

use std::fs;

use axum::{Router, extract::Request, http::StatusCode, middleware::map_request};
use mcp_host::{Error, Servers, Status};
use mcp_runtime::http::Endpoint;
use serde_json::json;

use crate::setup::{host, serve_app, serve_http, server};

fn read(bytes: impl AsRef<[u8]>) -> Result<Servers, Error> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let servers = Servers::new(host());
    servers.add_from_file(&file)?;
    Ok(servers)
}

/// Once each has connected or failed.
async fn statuses(servers: &Servers) -> Vec<(String, Status)> {
    servers.ready().await;
    servers.status()
}

#[tokio::test]
async fn the_files_of_other_hosts_read_alike() {
    let url = serve_http(server().build().unwrap()).await;
    let plain = format!(r#"{{"mcpServers": {{"a": {{"url": "{url}"}}}}}}"#);
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{plain}\r\n"),
        format!(
            r#"{{"theme": 1, "mcpServers": {{"a": {{"type": "http", "serverUrl": "{url}"}}}}}}"#
        ),
        format!(r#"{{"mcpservers": {{"a": {{"command": "", "env": null, "httpURL": "{url}"}}}}}}"#),
        format!("// Mine.\n{{\"servers\": {{\"a\": {{\"url\": \"{url}\",}},}}, \"inputs\": []}}"),
        format!(r#"{{"mcp": {{"servers": {{"a": {{"url": "${{NOT_SET_ANYWHERE:-{url}}}"}}}}}}}}"#),
        format!(r#"{{"mcpServers": {{"b": {{"disabled": true}}}}, {}"#, &plain[1..]),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let found = statuses(&read(&bytes).unwrap()).await;
        assert_eq!(found, [("a".to_owned(), Status::Connected)], "{}", bytes.escape_ascii());
    }
}

#[tokio::test]
async fn headers_reach_the_server_with_variables_filled_in() {
    let guard = async |request: Request| match request.headers().get("x-key") {
        Some(key) if key == "pa$s-together" => Ok(request),
        _ => Err(StatusCode::UNAUTHORIZED),
    };
    let endpoint = Endpoint::builder(server().build().unwrap()).build();
    let url =
        serve_app(Router::new().nest_service("/mcp", endpoint).layer(map_request(guard))).await;
    let entry = json!({ "url": url, "headers": { "X-Key": "pa$s-${env:CARGO_PKG_NAME}" } });
    let servers = read(json!({ "mcpServers": { "a": entry } }).to_string()).unwrap();
    assert_eq!(statuses(&servers).await[0].1, Status::Connected);
}

#[cfg(unix)]
#[tokio::test]
async fn a_program_gets_its_arguments_as_text_and_its_environment_and_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let entry = json!({
        "command": "sh",
        "args": ["-c", r#"printf '%s|' "$1" "$2" "$PORT" > seen"#, "sh", "a b; `id`", "${PORT}"],
        "env": { "PORT": 8080 },
        "cwd": folder.path(),
    });
    statuses(&read(json!({ "mcpServers": { "a": entry } }).to_string()).unwrap()).await;
    assert_eq!(fs::read_to_string(folder.path().join("seen")).unwrap(), "a b; `id`|${PORT}|8080|");
}

#[tokio::test]
async fn a_faulty_entry_fails_alone_and_says_why() {
    let url = serve_http(server().build().unwrap()).await;
    for (entry, cause) in [
        (json!({}), "needs a `command` or a `url`"),
        (json!("server"), "needs a `command` or a `url`"),
        (json!({ "command": "x", "url": url }), "both"),
        (json!({ "command": "no-such-program-anywhere" }), "cannot start `no-such-program"),
        (json!({ "command": "x", "args": "-a -b" }), "`args` must be a list"),
        (json!({ "command": "x", "env": ["A=secret"] }), "`env` must be an object"),
        (json!({ "command": "x", "env": { "A": "${NOT_SET_ANYWHERE}" } }), "NOT_SET_ANYWHERE"),
        (json!({ "type": "sse", "url": url }), "HTTP+SSE"),
        (json!({ "url": url, "headers": { "X-Key": "secret\r\nX: 1" } }), "header `X-Key`"),
    ] {
        let file = json!({ "mcpServers": { "bad": entry, "good": { "url": url } } });
        let found = statuses(&read(file.to_string()).unwrap()).await;
        let Status::Failed(why) = &found[0].1 else { panic!("{found:?}") };
        assert!(why.contains(cause) && !why.contains("secret"), "{why}");
        assert_eq!(found[1].1, Status::Connected);
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_refused_with_the_cause() {
    let many: String = (0..300).map(|number| format!(r#""s{number}": {{}},"#)).collect();
    for (text, cause) in [
        (String::new(), "it has no servers"),
        (r#"{"a": {"command": "x"}}"#.to_owned(), "it has no servers"),
        ("{\"mcpServers\": {\n\"a\": {".to_owned(), "line 2"),
        (r#"{"mcpServers": {"a": {"command": "C:\Users\x"}}}"#.to_owned(), "escape"),
        (r#"{"mcpServers": {"a": {}, "a": {}}}"#.to_owned(), "`a` is there twice"),
        ("[".repeat(100_000), "nesting"),
        (format!(r#"{{"mcpServers": {{{many}}}}}"#), "limit of 256 servers"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        read(b"{\"mcpServers\": {\"caf\xe9\": {}}}").unwrap_err().to_string().contains("UTF-8")
    );
}
