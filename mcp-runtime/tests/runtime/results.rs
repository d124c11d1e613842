//! Results of every kind get the members that the caller's era adds.

use std::sync::Arc;

use mcp_protocol::{Downgrade, Empty, Encode, Encoded, Revision, meta, tools::StructuredResult};
use mcp_runtime::{Mount, Reply, Route, testing::Client};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

use crate::fixture::{Mounts, Run, builder};

/// The name that serde_json hides a `RawValue` under.
const RESERVED: &str = "$serde_json::private::RawValue";

async fn result_of(revision: Revision, reply: fn() -> Reply) -> Value {
    let route =
        Route::with_state(Run, &Arc::new(()), move |_, _: Empty, _| async move { Ok(reply()) });
    let server = builder().with(Mounts(|mount: &mut Mount| mount.route(route))).build().unwrap();
    Client::connect(&server, revision).await.result("test/run", json!({})).await
}

async fn assert_has_in_both_eras(reply: fn() -> Reply, name: &str, value: Value) {
    let handshake = result_of(Revision::LATEST_HANDSHAKE, reply).await;
    assert_eq!(handshake[name], value);
    assert_eq!(handshake.get("resultType"), None);

    let stateless = result_of(Revision::LATEST, reply).await;
    assert_eq!(stateless[name], value);
    assert_eq!(stateless["resultType"], "complete");
    assert_eq!(stateless["_meta"][meta::SERVER_INFO]["name"], "fixture");
}

#[tokio::test]
async fn a_result_may_encode_itself() {
    struct ByHand;
    impl Encode for ByHand {
        fn encode(&mut self, _: Revision, out: &mut Vec<u8>) -> serde_json::Result<()> {
            out.extend_from_slice(br#"{"pips":[4]}"#);
            Ok(())
        }
    }
    assert_has_in_both_eras(|| Reply::new(ByHand), "pips", json!([4])).await;
}

#[tokio::test]
async fn a_result_may_be_json_text() {
    #[derive(Serialize)]
    struct Text(Box<RawValue>);
    impl Downgrade for Text {
        fn downgrade(&mut self, _: Revision) {}
    }
    let reply = || Reply::new(Text(RawValue::from_string(r#"{"pips":4}"#.to_owned()).unwrap()));
    assert_has_in_both_eras(reply, "pips", json!(4)).await;
}

#[tokio::test]
async fn a_text_that_serde_json_reserves_is_text_like_any_other() {
    assert_has_in_both_eras(|| Reply::new(json!({ "title": RESERVED })), "title", json!(RESERVED))
        .await;

    let structured =
        || Reply::new(StructuredResult(Encoded::new(&json!({ "title": RESERVED })).unwrap()));
    assert_has_in_both_eras(structured, "structuredContent", json!({ "title": RESERVED })).await;
}

#[tokio::test]
async fn a_handler_s_meta_is_kept_but_cannot_rename_the_server() {
    let reply = || {
        let meta = json!({ "com.example/trace": 7, meta::SERVER_INFO: "impostor" });
        Reply::new(Empty {}).meta(meta.as_object().cloned())
    };
    let handshake = result_of(Revision::LATEST_HANDSHAKE, reply).await;
    assert_eq!(handshake, json!({ "_meta": { "com.example/trace": 7 } }));

    let stateless = result_of(Revision::LATEST, reply).await;
    assert_eq!(stateless["_meta"]["com.example/trace"], 7);
    assert_eq!(stateless["_meta"][meta::SERVER_INFO]["name"], "fixture");
}

#[tokio::test]
async fn a_route_with_state_takes_any_type_of_parameters_and_names_the_one_at_fault() {
    #[derive(Deserialize, Serialize)]
    enum Die {
        Loaded,
    }
    #[derive(Deserialize)]
    struct Roll {
        sides: u8,
        die: Option<Die>,
    }
    let roll = |bonus: Arc<u8>, roll: Roll, _| async move {
        Ok(Reply::new(json!({ "pips": roll.sides + *bonus, "die": roll.die })))
    };
    let route = Route::with_state(Run, &Arc::new(1), roll);
    let server = builder().with(Mounts(|mount: &mut Mount| mount.route(route))).build().unwrap();
    let mut client = Client::connect(&server, Revision::LATEST).await;

    assert_eq!(client.result("test/run", json!({ "sides": 6 })).await["pips"], 7);
    let loaded = client.result("test/run", json!({ "sides": 6, "die": "Loaded" })).await;
    assert_eq!(loaded["die"], "Loaded");
    let error = client.error("test/run", json!({ "sides": "six" })).await;
    assert_eq!(error.code, -32602);
    assert!(error.message.starts_with("Invalid params in `sides`"), "{error}");
}
