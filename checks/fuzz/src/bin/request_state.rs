//! Text is spliced into a good `requestState`, and sent with any answer. Only the state as it was made gets a sale.
#![no_main]

use std::sync::LazyLock;

use fuzz::{ask, server};
use mcp_runtime::ask::{Answer, Form};
use mcp_tools::{Context, NoArguments, Server, ToolInfo, Tools, from_fn};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(bytes));

static SHOP: LazyLock<Server> = LazyLock::new(|| {
    let buy = async |_: NoArguments, cx: Context| match cx.ask("sure", Form::confirm("Buy it?"))? {
        Answer::Accepted(_) => Ok("sold".to_owned()),
        _ => Ok("kept".to_owned()),
    };
    server(Tools::new().with(from_fn(ToolInfo::new("buy", "Buys it."), buy))).unwrap()
});

/// Two bytes say where to cut and how much. Then come the text, a line end and the answer.
fn check(bytes: &[u8]) {
    let [at, length, text @ ..] = bytes else { return };
    let text = String::from_utf8_lossy(text);
    let (splice, answer) = text.split_once('\n').unwrap_or((&text, ""));
    let yes = json!({ "action": "accept", "content": { "confirm": true } });
    let answer = answer.parse::<Value>().unwrap_or(yes.clone());

    let good = ask(&SHOP, "tools/call", json!({ "name": "buy" }))["result"]["requestState"].take();
    let mut state = good.as_str().unwrap().to_owned();
    let start = usize::from(*at).min(state.len());
    state.replace_range(start..(start + usize::from(*length)).min(state.len()), splice);
    let retry =
        json!({ "name": "buy", "requestState": state, "inputResponses": { "sure": answer } });
    if ask(&SHOP, "tools/call", retry)["result"]["content"][0]["text"] == "sold" {
        assert!(state == good && answer["action"] == "accept");
    } else {
        assert!(state != good || answer != yes);
    }
}
