//! What each kind of client is listed, and what it may call.

use std::time::Duration;

use mcp_apps::{EXTENSION, MIME_TYPE};
use mcp_protocol::{CacheHint, Revision};
use mcp_runtime::testing::Client;
use mcp_tools::{Identity, Implementation, JsonObject, Server, ToolInfo};
use serde_json::json;

use crate::fixture::{
    CART, REVISIONS, apps, build, connect, listed, resources, shop, tool, tools, with_views,
};

const NEWEST: Revision = Revision::V2026_07_28;

#[tokio::test]
async fn a_host_with_views_is_told_each_tool_s_view_and_visibility() {
    for revision in REVISIONS {
        let mut client = connect(&shop(), revision, with_views()).await;
        let expected = json!({
            "show_cart": { "ui": { "resourceUri": CART } },
            "remove_item": { "ui": { "visibility": ["app"] } },
            "pay": { "ui": { "visibility": ["model"] } },
            "search": null,
        });
        assert_eq!(listed(&mut client).await, expected, "{revision}");
        let result = client.result("tools/call", json!({ "name": "remove_item" })).await;
        assert_eq!(result["content"][0]["text"], "done");
    }
}

#[tokio::test]
async fn any_other_client_gets_plain_tools_and_none_that_is_view_only() {
    let declaring = |settings| json!({ "extensions": { EXTENSION: settings } });
    for (revision, capabilities) in [
        (NEWEST, json!({})),
        (NEWEST, declaring(json!({}))),
        (NEWEST, declaring(json!(true))),
        (NEWEST, declaring(json!({ "mimeTypes": ["text/uri-list"] }))),
        (NEWEST, declaring(json!({ "mimeTypes": MIME_TYPE }))),
        (Revision::V2025_11_25, json!({})),
        // These have no `_meta` on a tool, so they could not be told of its visibility.
        (Revision::V2025_03_26, with_views()),
        (Revision::V2024_11_05, with_views()),
    ] {
        let mut client = connect(&shop(), revision, capabilities.clone()).await;
        let plain = json!({ "show_cart": null, "pay": null, "search": null });
        assert_eq!(listed(&mut client).await, plain, "{revision} {capabilities}");

        let result = client.result("tools/call", json!({ "name": "show_cart" })).await;
        assert_eq!(result["content"][0]["text"], "done");
        let error = client.error("tools/call", json!({ "name": "remove_item" })).await;
        assert!(error.message.contains("for views alone"), "{error}");
    }
}

#[tokio::test]
async fn the_refusal_of_a_view_only_tool_names_the_capability() {
    let mut client = connect(&shop(), NEWEST, json!({})).await;
    let error = client.error("tools/call", json!({ "name": "remove_item" })).await;
    assert_eq!(error.code, -32021);
    assert_eq!(error.data.unwrap()["requiredCapabilities"], with_views());
}

#[tokio::test]
async fn a_view_only_tool_that_is_hidden_from_a_caller_stays_unknown() {
    let call = json!({ "name": "redeem_points" });
    let mut anonymous = connect(&shop(), NEWEST, json!({})).await;
    assert_eq!(anonymous.error("tools/call", call.clone()).await.code, -32602);

    let mut member = Client::open(&shop(), Identity::new("ana"));
    member.introduce(NEWEST, json!({})).await;
    assert_eq!(member.error("tools/call", call).await.code, -32021);
}

#[tokio::test]
async fn the_list_follows_the_request_and_not_the_connection_and_is_never_cached() {
    let tools = tools().cache(CacheHint::public(Duration::from_secs(60)));
    let server = build(tools, resources(), apps()).unwrap();
    let mut client = connect(&server, NEWEST, with_views()).await;
    assert!(listed(&mut client).await.get("remove_item").is_some());

    client.introduce(NEWEST, json!({})).await;
    assert!(listed(&mut client).await.get("remove_item").is_none());
    let page = client.result("tools/list", json!({})).await;
    assert_eq!(page["ttlMs"], 0);
    assert_eq!(page["cacheScope"], "private");
}

#[tokio::test]
async fn a_tool_that_is_replaced_while_serving_keeps_its_view_beside_its_own_meta() {
    let tools = tools();
    let server = build(tools.clone(), resources(), apps()).unwrap();
    let own = JsonObject::from_iter([("com.example/aisle".to_owned(), json!(7))]);
    tools.insert(tool(ToolInfo::new("show_cart", "").meta(own))).unwrap();

    let mut client = connect(&server, NEWEST, with_views()).await;
    let expected = json!({ "com.example/aisle": 7, "ui": { "resourceUri": CART } });
    assert_eq!(listed(&mut client).await["show_cart"], expected);
}

#[tokio::test]
async fn a_tool_whose_view_is_removed_while_serving_names_none() {
    let resources = resources();
    let server = build(tools(), resources.clone(), apps()).unwrap();
    assert!(resources.remove(CART));
    let mut client = connect(&server, NEWEST, with_views()).await;
    assert_eq!(listed(&mut client).await["show_cart"], json!({ "ui": {} }));
}

#[tokio::test]
async fn without_apps_every_tool_is_a_plain_one() {
    let server = Server::builder(Implementation::new("shop", "1")).with(tools()).with(resources());
    let mut client = connect(&server.build().unwrap(), NEWEST, with_views()).await;
    let plain = json!({ "show_cart": null, "remove_item": null, "pay": null, "search": null });
    assert_eq!(listed(&mut client).await, plain);
}

#[tokio::test]
async fn the_extension_is_advertised() {
    let mut client = Client::open(&shop(), Identity::default());
    let discovered = client.introduce(NEWEST, json!({})).await;
    assert_eq!(discovered["capabilities"]["extensions"], json!({ EXTENSION: {} }));
}

#[tokio::test]
async fn the_error_for_an_unknown_tool_names_none_that_is_view_only() {
    let mut client = connect(&shop(), NEWEST, json!({})).await;
    let error = client.error("tools/call", json!({ "name": "serach" })).await;
    assert_eq!(error.code, -32602);
    assert_eq!(error.message, "Unknown tool `serach`. See `tools/list`.");
}
