//! The mistakes that fail a build, and what each says.

use mcp_apps::{Apps, Csp, View};
use mcp_resources::{NoArguments, ResourceInfo, Resources};
use mcp_runtime::BuildError;
use mcp_tools::{Implementation, JsonObject, Server, ToolInfo};
use serde_json::json;

use crate::fixture::{CART, apps, build, cart, resources, tool, tools};

#[track_caller]
fn assert_fails(built: Result<Server, BuildError>, words: &str) {
    let message = built.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_view_that_is_not_mounted() {
    let words = "no view at `ui://shop/cart`; mount it with `Resources::new().with(View::new(..))`";
    assert_fails(build(tools(), Resources::new(), apps()), words);

    let no_resources = Server::builder(Implementation::new("shop", "1")).with(tools()).with(apps());
    assert_fails(no_resources.build(), words);
}

#[test]
fn a_tool_that_is_not_mounted() {
    for apps in
        [apps().tool("typo", CART), apps().view_only_tool("typo"), apps().model_only_tool("typo")]
    {
        assert_fails(build(tools(), resources(), apps), "`typo`: there is no such tool");
    }
}

#[test]
fn a_uri_that_is_not_a_view_s() {
    for uri in ["https://shop.example/cart", "ui://", "ui:cart"] {
        let words = format!("looks like `ui://shop/cart`, and `{uri}` does not");
        assert_fails(build(tools(), resources(), apps().tool("search", uri)), &words);

        let resources = resources().with(View::new(uri, "Bad", ""));
        assert_fails(build(tools(), resources, apps()), &words);
    }
}

#[test]
fn a_view_of_another_mime_type_or_of_none() {
    let info = ResourceInfo::new(CART, "Cart");
    for info in [info.clone().mime_type("text/html"), info] {
        let page = mcp_resources::from_fn(info, async |_: NoArguments, _| Ok("<p>"));
        let built = build(tools(), Resources::new().with(page), apps());
        assert_fails(built, "its MIME type must be `text/html;profile=mcp-app`");
    }
}

#[test]
fn an_origin_that_is_not_one() {
    for bad in ["example.com", "https://", "https://a.example https://b.example", "https://a;b"] {
        for add in [Csp::connect, Csp::resource, Csp::frame, Csp::base_uri] {
            let resources = Resources::new().with(cart().csp(add(Csp::new(), bad)));
            assert_fails(build(tools(), resources, apps()), &format!("`{bad}` is not one origin"));
        }
    }
}

#[test]
fn a_view_only_tool_that_no_view_could_call() {
    let apps = Apps::new().view_only_tool("remove_item");
    assert_fails(build(tools(), resources(), apps), "no view could call it");
}

#[test]
fn a_tool_that_names_a_view_by_itself() {
    let meta = JsonObject::from_iter([("ui".to_owned(), json!({ "resourceUri": "ui://gone" }))]);
    let tools = tools().with(tool(ToolInfo::new("own", "").meta(meta)));
    assert_fails(build(tools, resources(), apps()), "tool `own`: give it its view");
}
