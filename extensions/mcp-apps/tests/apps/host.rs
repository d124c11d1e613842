//! The host's half: which seat gets which tool.

use mcp_apps::{
    Permission, ToolMeta, ViewMeta, Visibility,
    host::{ShowViews, call_for_view, tools_for_views},
};
use mcp_host::{Error, Host, HostBuilder, Implementation, Seats};
use mcp_tools::{Identity, JsonObject, ToolInfo};
use serde_json::{Value, json};

use crate::fixture::{CART, REVISIONS, shop};

fn builder() -> HostBuilder {
    Host::builder(Implementation::new("chat", "1"))
}

async fn seats(host: HostBuilder) -> Seats {
    host.connect(shop().connect(Identity::default())).await.unwrap().seats()
}

fn names(tools: &[ToolInfo]) -> Vec<&str> {
    tools.iter().map(|tool| tool.name.as_str()).collect()
}

fn meta(ui: Value) -> JsonObject {
    JsonObject::from_iter([("ui".to_owned(), ui)])
}

#[tokio::test]
async fn the_model_neither_lists_nor_calls_a_view_only_tool() {
    for revision in REVISIONS {
        let model = seats(builder().revision(revision).with(ShowViews)).await.model;
        let error = model.call_tool("remove_item", json!({})).await.unwrap_err();
        assert!(matches!(error, Error::Unsupported(_)), "{error}");

        let tools = model.tools().await.unwrap();
        assert_eq!(names(&tools), ["show_cart", "pay", "search"]);
        assert_eq!(ToolMeta::of(&tools[0]).resource_uri.unwrap(), CART);
        assert_eq!(model.call_tool("pay", json!({})).await.unwrap().text(), "done");
    }
}

#[tokio::test]
async fn nor_does_the_model_of_a_host_without_views() {
    let model = seats(builder()).await.model;
    assert_eq!(names(&model.tools().await.unwrap()), ["show_cart", "pay", "search"]);
    let error = model.call_tool("remove_item", json!({})).await.unwrap_err();
    assert!(matches!(&error, Error::Server(error) if error.code == -32021), "{error}");
}

#[tokio::test]
async fn the_application_calls_for_a_view_only_what_is_visible_to_views() {
    for revision in REVISIONS {
        let application = seats(builder().revision(revision).with(ShowViews)).await.application;
        let tools = tools_for_views(&application).await.unwrap();
        assert_eq!(names(&tools), ["show_cart", "remove_item", "search"]);

        let result = call_for_view(&application, "remove_item", json!({})).await;
        assert_eq!(result.unwrap().text(), "done");
        for name in ["pay", "unknown"] {
            let error = call_for_view(&application, name, json!({})).await.unwrap_err();
            assert!(matches!(error, Error::Unsupported(_)), "{error}");
        }
    }
}

#[test]
fn a_visibility_that_is_malformed_or_unknown_lets_in_nobody_more() {
    for (ui, for_model, for_views) in [
        (json!(null), true, true),
        (json!({ "later": 1 }), true, true),
        (json!({ "visibility": ["model", "later"] }), true, false),
        (json!({ "visibility": [] }), false, false),
        (json!({ "visibility": "app" }), false, false),
        (json!("app"), false, false),
    ] {
        let tool = ToolMeta::of(&ToolInfo::new("tool", "").meta(meta(ui.clone())));
        assert_eq!(tool.is_visible_to(Visibility::Model), for_model, "{ui}");
        assert_eq!(tool.is_visible_to(Visibility::App), for_views, "{ui}");
    }
}

#[test]
fn a_view_s_metadata_may_have_a_permission_from_a_later_version() {
    let meta = meta(json!({ "permissions": { "camera": {}, "later": {} } }));
    let view = ViewMeta::from_meta(Some(&meta)).unwrap();
    let asked: Vec<Permission> = view.permissions.into_keys().collect();
    assert_eq!(asked, [Permission::Camera, Permission::Unknown]);
}
