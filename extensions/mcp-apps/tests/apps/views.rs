//! A view as a host reads it.

use mcp_apps::{Csp, MIME_TYPE, Permission, View};
use mcp_protocol::Revision;
use mcp_resources::Resources;
use mcp_runtime::testing::Client;
use serde_json::{Value, json};

use crate::fixture::{CART, apps, build, cart, connect, tools, with_views};

const BRIDGE: &str = include_str!("../../src/bridge.js");

async fn serve(view: View) -> Client {
    let server = build(tools(), Resources::new().with(view), apps()).unwrap();
    connect(&server, Revision::V2026_07_28, with_views()).await
}

async fn read(client: &mut Client) -> Value {
    client.result("resources/read", json!({ "uri": CART })).await["contents"][0].take()
}

#[tokio::test]
async fn a_view_is_listed_and_read_with_its_type_and_its_metadata() {
    let csp = Csp::new()
        .connect("wss://live.example.com")
        .resource("https://*.example.com")
        .frame("https://maps.example.com")
        .base_uri("https://example.com");
    let view = cart()
        .description("What is in the cart.")
        .csp(csp)
        .permission(Permission::Camera)
        .permission(Permission::ClipboardWrite)
        .domain("shop.example.com")
        .prefers_border(false);
    let meta = json!({ "ui": {
        "csp": {
            "connectDomains": ["wss://live.example.com"],
            "resourceDomains": ["https://*.example.com"],
            "frameDomains": ["https://maps.example.com"],
            "baseUriDomains": ["https://example.com"],
        },
        "permissions": { "camera": {}, "clipboardWrite": {} },
        "domain": "shop.example.com",
        "prefersBorder": false,
    } });
    let mut client = serve(view).await;

    let html = "<!doctype html><title>Cart</title>";
    let contents = json!({ "uri": CART, "mimeType": MIME_TYPE, "text": html, "_meta": meta });
    assert_eq!(read(&mut client).await, contents);
    let listed = client.result("resources/list", json!({})).await["resources"][0].take();
    assert_eq!(listed["description"], "What is in the cart.");
    assert_eq!(listed["_meta"], meta);
}

#[tokio::test]
async fn the_bridge_goes_after_the_document_s_opening_and_before_its_scripts() {
    for (before, after) in [
        ("<!DOCTYPE html>\n<HTML lang=en>\n<head>\n<meta charset=utf-8>", "\n<script></script>"),
        ("\u{feff}<!-- <script> é --><!doctype html>", "<title>Cart</title>"),
        ("<html data-a=\"a => 'b'\" data-b='>'>", "<header>Cart</header>"),
        ("", "<p>é</p>"),
        ("", "<html lang=\"never closed>"),
        ("", ""),
    ] {
        let view = View::new(CART, "Cart", format!("{before}{after}"));
        let mut client = serve(view.with_bridge().with_bridge()).await;
        let expected = format!("{before}<script>\n{BRIDGE}</script>{after}");
        assert!(read(&mut client).await["text"] == expected, "{before}|{after}");
    }
}

#[test]
fn the_bridge_has_nothing_that_would_end_its_script_element() {
    for markup in ["</script", "<script", "<!--"] {
        assert!(!BRIDGE.to_lowercase().contains(markup), "{markup}");
    }
}
