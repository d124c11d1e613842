//! Any cursor, of a list or of `list_bookings`, gives a page or is refused.
#![no_main]

use std::sync::LazyLock;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use fuzz::{allowed, ask, desk, madrid, server};
use mcp_tools::{NoArguments, Server, ToolInfo, Tools, from_fn};
use reservo_core::{ListRequest, Venue};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

static SERVER: LazyLock<Server> = LazyLock::new(|| {
    let tool = |name: &str| {
        from_fn(ToolInfo::new(name, "Nothing."), async |_: NoArguments, _| Ok(String::new()))
    };
    server(Tools::new().with(tool("a")).with(tool("b"))).unwrap()
});
static VENUE: LazyLock<Venue> = LazyLock::new(|| Venue::sample(madrid()));

fn check(text: &str) {
    for cursor in [text.to_owned(), BASE64.encode(text)] {
        let response = ask(&SERVER, "tools/list", json!({ "cursor": cursor }));
        assert!(response["result"]["tools"].is_array() || response["error"]["code"] == -32602);
    }
    let mut request = ListRequest::default();
    request.cursor = Some(text.to_owned());
    allowed(desk(&VENUE).list(&request));
}
