//! Lines as hosts really send them.

use mcp_protocol::Revision;
use mcp_runtime::testing::Client;
use serde_json::{Value, json};

use crate::fixture::{builder, running, server};

fn echo(id: u64) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": "test/echo", "params": { "say": id } })
}

#[tokio::test]
async fn byte_order_marks_crlf_and_blank_lines_are_ignored() {
    let mut client = Client::connect(&server(), Revision::V2025_06_18).await;
    client.send_bytes(format!("\u{feff}\r\n\u{feff}{}\r\n\n \t\r\n{}", echo(7), echo(8))).await;
    let ids: Vec<Value> =
        client.finish().await.iter().map(|it| it["result"]["echo"].clone()).collect();
    assert_eq!(ids, [7, 8]);
}

#[tokio::test]
async fn a_line_that_is_not_json_fails_alone() {
    for (index, &revision) in Revision::ALL.iter().enumerate() {
        let mut client = Client::connect(&server(), revision).await;
        for line in [&b"{oops\n"[..], b"\xff\xfe\n"] {
            client.send_bytes(line).await;
            let answer = client.next().await;
            assert_eq!(answer["error"]["code"], -32700);
            assert_eq!(answer.get("id"), (index < 3).then_some(&Value::Null), "{revision}");
        }
        assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
    }
}

#[tokio::test]
async fn a_frame_at_the_limit_is_served_and_one_past_it_is_not() {
    let server = builder().limits(|limits| limits.frame_bytes = 200_000).build().unwrap();
    let mut client = Client::connect(&server, Revision::V2025_06_18).await;
    let padded =
        |size: usize| format!("{}{}\r\n", echo(9), " ".repeat(size - echo(9).to_string().len()));
    client
        .send_bytes([padded(200_000), padded(200_001), padded(900_000), padded(100)].concat())
        .await;
    let answers = client.finish().await;
    assert_eq!(
        answers.iter().map(|it| it["id"] == 9).collect::<Vec<_>>(),
        [true, false, false, true]
    );
    assert!(answers[1]["error"]["message"].as_str().unwrap().contains("limit of 200000 bytes"));
}

#[tokio::test]
async fn json_nested_too_deep_is_refused_under_its_id() {
    let mut client = Client::connect(&server(), Revision::V2025_06_18).await;
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    client
        .send_bytes(format!(
            r#"{{"jsonrpc":"2.0","id":50,"method":"test/echo","params":{{"say":{deep}}}}}{}"#,
            "\n"
        ))
        .await;
    assert!(client.response(50).await.unwrap_err().message.contains("limit of 64 levels"));
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
}

#[tokio::test]
async fn a_batch_is_served_on_the_one_revision_that_has_batches() {
    let server = running(|_, _| async {
        tokio::task::yield_now().await;
        Ok(json!({}))
    });
    let server = server.build().unwrap();
    let waits = json!({ "jsonrpc": "2.0", "id": 11, "method": "test/run" });
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    for &revision in Revision::ALL {
        let mut client = Client::connect(&server, revision).await;
        client.send(json!([echo(10), waits, notification, 5])).await;
        let answer = client.next().await;
        if revision != Revision::V2025_03_26 {
            assert_eq!(answer["error"]["code"], -32600);
            continue;
        }
        let ids: Vec<&Value> = answer.as_array().unwrap().iter().map(|it| &it["id"]).collect();
        assert_eq!(json!(ids), json!([10, null, 11]));
        client.send(json!([notification])).await;
        client.send(json!([])).await;
        let rest = client.finish().await;
        assert_eq!((rest.len(), &rest[0]["error"]["code"]), (1, &json!(-32600)));
    }
}
