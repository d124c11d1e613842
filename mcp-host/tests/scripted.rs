//! The host against scripted servers, well behaved and not.
#![allow(clippy::unwrap_used, clippy::panic)]

mod script;

use std::time::Duration;

use mcp_host::{Error, Host, HostBuilder, Revision};
use mcp_protocol::resources::ResourceUpdated;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::script::{builder, connect_and_record};

async fn connect(
    host: HostBuilder,
    script: impl Fn(&str, &Value) -> Value + Send + 'static,
) -> Result<Host, Error> {
    let (host, _) = connect_and_record(host, script).await;
    host
}

/// A server on 2025-03-26, which answers `server/discover` with `probe`.
fn older_server(
    probe: Value,
    rest: impl Fn(&Value) -> Value + Send + 'static,
) -> impl Fn(&str, &Value) -> Value + Send {
    move |method, params| match method {
        "server/discover" => probe.clone(),
        "initialize" => json!({ "result": {
            "protocolVersion": "2025-03-26",
            "capabilities": { "tools": {}, "prompts": {} },
            "serverInfo": { "name": "old", "version": "1" },
        } }),
        "notifications/initialized" => Value::Null,
        _ => rest(params),
    }
}

fn error(code: i64, data: Value) -> Value {
    json!({ "error": { "code": code, "message": "no", "data": data } })
}

fn method_not_found() -> Value {
    error(-32601, Value::Null)
}

/// A server that hangs up at the first request after the handshake.
fn hangs_up() -> impl Fn(&str, &Value) -> Value + Send {
    older_server(method_not_found(), |_| json!(false))
}

#[tokio::test(start_paused = true)]
async fn any_other_answer_to_the_probe_or_none_leads_to_the_handshake() {
    let supported = error(-32022, json!({ "supported": ["2025-03-26"] }));
    for probe in [
        method_not_found(),
        error(-32602, Value::Null),
        json!({ "result": {} }),
        supported,
        Value::Null,
    ] {
        let host = connect(builder(), older_server(probe, |_| Value::Null)).await.unwrap();
        assert_eq!(host.revision(), Revision::V2025_03_26);
        assert_eq!(host.server().unwrap().name, "old");
    }
}

#[tokio::test]
async fn no_shared_revision_is_an_error_that_names_the_server_s() {
    let newer =
        older_server(error(-32022, json!({ "supported": ["2030-01-01"] })), |_| Value::Null);
    let error = connect(builder(), newer).await.unwrap_err();
    assert!(error.to_string().contains("2030-01-01"));

    let pinned = builder().revision(Revision::V2025_11_25);
    let error = connect(pinned, older_server(Value::Null, |_| Value::Null)).await.unwrap_err();
    assert!(error.to_string().contains("offers revision 2025-03-26"));
}

#[tokio::test]
async fn a_list_is_followed_to_its_last_page_unless_it_has_none() {
    let pages = |last: Value| {
        older_server(method_not_found(), move |params| match params["cursor"].as_str() {
            None => json!({ "result": { "prompts": [{ "name": "a" }], "nextCursor": "" } }),
            Some(_) => json!({ "result": { "prompts": [{ "name": "b" }], "nextCursor": last } }),
        })
    };
    let user = connect(builder(), pages(Value::Null)).await.unwrap().seats().user;
    assert_eq!(user.prompts().await.unwrap().len(), 2);
    let user = connect(builder(), pages(json!(""))).await.unwrap().seats().user;
    assert!(user.prompts().await.unwrap_err().to_string().contains("do not end"));
}

#[tokio::test(start_paused = true)]
async fn a_request_that_takes_too_long_is_cancelled() {
    let silent = older_server(method_not_found(), |_| Value::Null);
    let (host, mut received) =
        connect_and_record(builder().timeout(Duration::from_secs(2)), silent).await;
    let model = host.unwrap().seats().model;
    assert!(matches!(model.tools().await, Err(Error::Timeout(_))));
    while received.recv().await.unwrap()["method"] != "tools/list" {}
    assert_eq!(received.recv().await.unwrap()["method"], "notifications/cancelled");
}

#[tokio::test]
async fn a_server_that_dies_fails_every_request() {
    let model = connect(builder(), hangs_up()).await.unwrap().seats().model;
    assert!(matches!(model.tools().await, Err(Error::Closed)));
    assert!(matches!(model.tools().await, Err(Error::Closed)));
}

#[tokio::test]
async fn a_program_that_does_not_exist_is_named() {
    let error = builder().spawn(std::process::Command::new("no-such-server")).await.unwrap_err();
    assert!(error.to_string().starts_with("cannot start `no-such-server`"));
}

#[tokio::test]
async fn what_a_session_does_not_offer_is_not_asked_for() {
    let host = connect(builder(), hangs_up()).await.unwrap();
    assert!(matches!(host.seats().application.resources().await, Err(Error::Unsupported(_))));
    assert!(matches!(
        host.watch(mcp_protocol::tools::ToolListChanged).await,
        Err(Error::Unsupported(_))
    ));
}

#[tokio::test]
async fn a_question_that_the_host_does_not_take_gets_the_spec_s_code() {
    let (ours, theirs) = tokio::io::duplex(4096);
    let (input, mut output) = tokio::io::split(theirs);
    let mut lines = BufReader::new(input).lines();
    let server = async {
        lines.next_line().await.unwrap();
        let hello = json!({
            "protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": { "name": "s" },
        });
        let mut say = async |message: Value| {
            output.write_all(format!("{message}\n").as_bytes()).await.unwrap();
            serde_json::from_str::<Value>(&lines.next_line().await.unwrap().unwrap()).unwrap()
        };
        say(json!({ "jsonrpc": "2.0", "id": 1, "result": hello })).await;
        for (method, params, code) in [
            ("elicitation/create", json!({ "mode": "voice", "message": "" }), -32602),
            ("elicitation/create", json!({ "mode": "url", "message": "", "url": "x:" }), -32602),
            ("roots/list", json!({}), -32601),
            ("dice/roll", json!({}), -32601),
        ] {
            let answer =
                say(json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })).await;
            assert_eq!(answer["error"]["code"], code, "{method} {params}");
        }
    };
    let (host, ()) = tokio::join!(
        builder().revision(Revision::V2025_11_25).connect(tokio::io::split(ours)),
        server
    );
    host.unwrap();
}

#[tokio::test(start_paused = true)]
async fn a_server_that_is_slow_to_start_is_met_in_the_newest_era_that_it_has() {
    let discovered =
        json!({ "result": { "supportedVersions": ["2026-07-28"], "capabilities": {} } });
    let refused = error(-32022, json!({ "supported": ["2026-07-28"] }));
    let initialized = older_server(Value::Null, |_| Value::Null)("initialize", &Value::Null);
    for (answers, revision) in [
        ([(1, &discovered), (2, &refused)], Revision::V2026_07_28),
        ([(2, &refused), (1, &discovered)], Revision::V2026_07_28),
        ([(1, &discovered), (2, &initialized)], Revision::V2026_07_28),
        ([(1, &method_not_found()), (2, &initialized)], Revision::V2025_03_26),
    ] {
        let (ours, mut theirs) = tokio::io::duplex(4096);
        let server = async {
            tokio::time::sleep(Duration::from_secs(12)).await;
            for (id, answer) in answers {
                let mut answer = answer.clone();
                answer["jsonrpc"] = json!("2.0");
                answer["id"] = json!(id);
                theirs.write_all(format!("{answer}\n").as_bytes()).await.unwrap();
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        };
        let (host, ()) = tokio::join!(builder().connect(tokio::io::split(ours)), server);
        assert_eq!(host.unwrap().revision(), revision);
    }
}

#[tokio::test]
async fn a_watch_on_a_folder_hears_of_the_files_in_it() {
    let (ours, theirs) = tokio::io::duplex(4096);
    let (input, mut output) = tokio::io::split(theirs);
    let server = async move {
        let hello = json!({
            "protocolVersion": "2025-11-25",
            "capabilities": { "resources": { "subscribe": true } },
            "serverInfo": { "name": "s" },
        });
        let mut lines = BufReader::new(input).lines();
        for (id, result, lines_before) in [(1, hello, 1), (2, json!({}), 2)] {
            for _ in 0..lines_before {
                lines.next_line().await.unwrap();
            }
            let answer = json!({ "jsonrpc": "2.0", "id": id, "result": result });
            output.write_all(format!("{answer}\n").as_bytes()).await.unwrap();
        }
        for uri in ["file:///docs-old/a.md", "file:///docs/a.md", "file:///docs"] {
            let notice = json!({
                "jsonrpc": "2.0",
                "method": "notifications/resources/updated",
                "params": { "uri": uri },
            });
            output.write_all(format!("{notice}\n").as_bytes()).await.unwrap();
        }
    };
    let host = async {
        let host = builder()
            .revision(Revision::V2025_11_25)
            .connect(tokio::io::split(ours))
            .await
            .unwrap();
        let mut watch = host.watch_items(ResourceUpdated, ["file:///docs"]).await.unwrap();
        assert_eq!(watch.next().await.unwrap().uri, "file:///docs/a.md");
    };
    tokio::join!(server, host);
}

#[cfg(unix)]
#[tokio::test]
async fn a_child_that_does_not_exit_is_asked_to_before_it_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let hello = json!({ "jsonrpc": "2.0", "id": 1, "result": {
        "protocolVersion": "2025-11-25", "capabilities": {}, "serverInfo": { "name": "s" },
    } });
    let script = format!(
        "trap 'touch asked; kill $!; exit' TERM; read line; echo '{hello}'; \
         sleep 20 >&- 2>&- & wait"
    );
    let mut server = std::process::Command::new("sh");
    server.args(["-c", &script]).current_dir(folder.path());
    let host = builder().revision(Revision::V2025_11_25).spawn(server).await.unwrap();
    host.close().await.unwrap();
    assert!(folder.path().join("asked").exists());
}

/// Its one tool has `schemas[n]` as its `outputSchema` in the list after the first `n`.
#[cfg(feature = "validation")]
async fn call_with_schemas(schemas: &[Value], results: &[Value]) -> Vec<Result<(), String>> {
    let schemas = std::sync::Mutex::new(Vec::from_iter(schemas.iter().rev().cloned()));
    let server = older_server(method_not_found(), move |params| match params.get("arguments") {
        Some(result) => json!({ "result": result }),
        None => {
            let schema = schemas.lock().unwrap().pop().unwrap();
            let tool = json!({ "name": "t", "inputSchema": {}, "outputSchema": schema });
            json!({ "result": { "tools": [tool] } })
        }
    });
    let host = connect(builder().check_schemas(), server).await.unwrap();
    let mut outcomes = Vec::new();
    for result in results {
        let outcome = host.seats().model.call_tool("t", result.clone()).await;
        outcomes.push(outcome.map(drop).map_err(|error| error.to_string()));
    }
    outcomes
}

#[cfg(feature = "validation")]
#[tokio::test]
async fn on_request_a_structured_result_is_checked_against_the_latest_schema() {
    let of_type = |kind| json!({ "type": "object", "properties": { "n": { "type": kind } } });
    let with = |n: Value| json!({ "content": [], "structuredContent": { "n": n } });
    let schemas = [of_type("integer"), of_type("string"), of_type("string"), of_type("string")];
    let results = [
        with(json!(1)),
        with(json!(2)),
        with(json!("the schema has changed")),
        json!({ "content": [], "isError": true }),
        with(json!(3)),
        json!({ "content": [] }),
    ];
    let outcomes = call_with_schemas(&schemas, &results).await;
    assert_eq!(outcomes[..4], [Ok(()), Ok(()), Ok(()), Ok(())]);
    assert!(outcomes[4].as_ref().unwrap_err().contains(r#"`n` is not of type "string""#));
    assert!(outcomes[5].as_ref().unwrap_err().contains("no `structuredContent`"));
}

#[cfg(feature = "validation")]
#[tokio::test]
async fn a_schema_that_refers_to_a_file_is_not_followed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "{}").unwrap();
    let schema = json!({ "$ref": format!("file://{}", file.path().display()) });
    let result = json!({ "content": [], "structuredContent": {} });
    let outcomes = call_with_schemas(&[schema], &[result]).await;
    assert!(outcomes[0].as_ref().unwrap_err().contains("the schema cannot be used"));
}
