//! The handshake era and the stateless one, side by side.

use mcp_protocol::{Revision, meta};
use mcp_runtime::{Identity, testing::Client};
use serde_json::json;

use crate::fixture::{running, server};

fn fresh() -> Client {
    Client::open(&server(), Identity::default())
}

#[tokio::test]
async fn a_handler_sees_the_same_caller_on_every_revision() {
    let server = running(|_, cx| async move {
        let caller = cx.caller();
        Ok(json!({
            "saw": [
                caller.client().unwrap().name,
                caller.capabilities().has(&["roots"]),
                caller.identity().subject(),
            ],
        }))
    });
    let server = server.build().unwrap();
    for &revision in Revision::ALL {
        let mut client = Client::open(&server, Identity::new("ana"));
        client.introduce(revision, json!({ "roots": {} })).await;
        assert_eq!(client.result("test/run", json!({})).await["saw"], json!(["test", true, "ana"]));
    }
}

#[tokio::test]
async fn only_stateless_results_carry_their_type_cache_hints_and_the_server_name() {
    let server = running(|_, _| async { Ok(json!({})) }).build().unwrap();
    let mut client = Client::connect(&server, Revision::V2025_11_25).await;
    assert_eq!(client.result("test/run", json!({})).await, json!({}));

    client.introduce(Revision::V2026_07_28, json!({})).await;
    let signature = json!({ meta::SERVER_INFO: { "name": "fixture", "version": "1" } });
    assert_eq!(
        client.result("test/run", json!({})).await,
        json!({ "resultType": "complete", "ttlMs": 0, "cacheScope": "private", "_meta": signature })
    );
    assert_eq!(client.result("test/echo", json!({})).await.get("ttlMs"), None);
}

#[tokio::test]
async fn one_connection_carries_both_eras() {
    let mut client = Client::connect(&server(), Revision::V2025_06_18).await;
    let stateless =
        json!({ "_meta": { meta::PROTOCOL_VERSION: "2026-07-28", meta::CLIENT_CAPABILITIES: {} } });
    assert_eq!(client.result("test/echo", stateless).await["resultType"], "complete");
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await, json!({ "echo": 1 }));
}

#[tokio::test]
async fn a_request_that_introduces_nobody_is_told_what_is_missing() {
    let mut client = fresh();
    let error = client.error("test/echo", json!({})).await;
    assert_eq!(error.code, -32602);
    assert!(error.message.contains(meta::PROTOCOL_VERSION) && error.message.contains("initialize"));

    let error = client
        .error("test/echo", json!({ "_meta": { meta::PROTOCOL_VERSION: "2026-07-28" } }))
        .await;
    assert_eq!(error.code, -32602);
    assert!(
        error.message.contains(meta::CLIENT_CAPABILITIES)
            && !error.message.contains(meta::PROTOCOL_VERSION)
    );
    assert_eq!(client.result("ping", json!({})).await, json!({}));
}

#[tokio::test]
async fn an_unknown_stateless_version_gets_the_supported_ones() {
    let params =
        json!({ "_meta": { meta::PROTOCOL_VERSION: "2099-01-01", meta::CLIENT_CAPABILITIES: {} } });
    let error = fresh().error("server/discover", params).await;
    assert_eq!(error.code, -32022);
    assert_eq!(
        *error.data.unwrap(),
        json!({ "supported": Revision::supported(), "requested": "2099-01-01" })
    );
}

#[tokio::test]
async fn initialize_from_the_future_is_offered_the_newest_handshake() {
    for version in ["2099-01-01", "2026-07-28"] {
        let result = fresh().result("initialize", json!({ "protocolVersion": version })).await;
        assert_eq!(result["protocolVersion"], "2025-11-25");
    }
}

#[tokio::test]
async fn lifecycle_messages_are_served_in_any_order() {
    let mut client = fresh();
    client.notify("notifications/initialized", json!({})).await;
    client.notify("notifications/unheard_of", json!({})).await;
    client.send(json!({ "jsonrpc": "2.0", "id": "stray", "result": {} })).await;
    // The request follows `initialize` without waiting, and `initialized` never comes.
    client.start("initialize", json!({ "protocolVersion": "2024-11-05" })).await;
    assert_eq!(client.result("test/echo", json!({ "say": 1 })).await["echo"], 1);
    assert_eq!(
        client.introduce(Revision::V2025_06_18, json!({})).await["protocolVersion"],
        "2025-06-18"
    );
    assert_eq!(
        client.result("server/discover", json!({})).await["supportedVersions"][0],
        "2026-07-28"
    );
    assert_eq!(client.finish().await.len(), 1, "only the first `initialize` is left");
}

#[tokio::test]
async fn methods_of_one_era_are_not_found_in_the_other() {
    let mut client = Client::connect(&server(), Revision::V2026_07_28).await;
    for method in ["initialize", "ping", "logging/setLevel", "no/such"] {
        assert_eq!(client.error(method, json!({})).await.code, -32601, "{method}");
    }
    client.introduce(Revision::V2025_11_25, json!({})).await;
    assert_eq!(client.error("subscriptions/listen", json!({})).await.code, -32601);
}

#[tokio::test]
async fn a_session_remembers_only_so_much() {
    let params = json!({
        "protocolVersion": "2025-11-25",
        "capabilities": { "experimental": { "a": vec![0; 300] } },
    });
    assert!(fresh().error("initialize", params).await.message.contains("256 values"));
}

#[tokio::test]
async fn each_request_is_served_as_the_client_that_it_describes() {
    let server = crate::fixture::running(async |_, cx| {
        Ok(json!({ "asks": cx.caller().capabilities().has(&["elicitation"]) }))
    });
    let mut client = Client::open(&server.build().unwrap(), Identity::default());
    for asks in [true, false, true] {
        client
            .introduce(
                Revision::LATEST,
                if asks { json!({ "elicitation": {} }) } else { json!({}) },
            )
            .await;
        for _ in 0..2 {
            assert_eq!(client.result("test/run", json!({})).await["asks"], asks);
        }
    }
}
