//! Where the cause of an internal error goes. Each case runs in a process of its own, whose output is then read.
#![allow(clippy::unwrap_used)]

use std::{
    io,
    process::Command,
    sync::atomic::{AtomicUsize, Ordering},
};

use mcp_protocol::Revision;
use mcp_runtime::{Error, Identity, ask::Form, testing::Client};
use serde_json::json;

#[allow(dead_code)]
#[path = "runtime/fixture.rs"]
mod fixture;

const IN_CHILD: &str = "INTERNAL_ERRORS_CHILD";

/// What the test `name` prints when it runs `case`, alone in a process. None in that process itself.
async fn output_of(name: &str, case: impl Future<Output = ()>) -> Option<String> {
    if std::env::var_os(IN_CHILD).is_some() {
        case.await;
        return None;
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    let output =
        child.env(IN_CHILD, "1").args(["--exact", name, "--show-output"]).output().unwrap();
    assert!(output.status.success());
    Some(String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[derive(Debug, thiserror::Error)]
#[error("cannot load the rates")]
struct Outer(#[source] io::Error);

#[tokio::test]
async fn with_no_log_set_up_the_whole_chain_is_on_stderr() {
    let case = async {
        let _ = Error::internal(anyhow::anyhow!("disk on fire").context("cannot save"));
        let _ = Error::internal_with_sources(Outer(io::Error::other("no such table")));
    };
    if let Some(output) = output_of("with_no_log_set_up_the_whole_chain_is_on_stderr", case).await {
        assert!(output.contains("cannot save: disk on fire"), "{output}");
        assert!(output.contains("cannot load the rates: no such table"), "{output}");
    }
}

#[tokio::test]
async fn a_test_is_shown_why_a_question_was_given_up() {
    let case = async {
        let runs = AtomicUsize::new(0);
        let server = fixture::running(move |_, cx| {
            let question = Form::confirm(runs.fetch_add(1, Ordering::Relaxed).to_string());
            async move { cx.ask("now", question).map(|_| json!({})) }
        });
        let mut client = Client::open(&server.build().unwrap(), Identity::default());
        client.introduce(Revision::LATEST, json!({ "elicitation": {} })).await;
        let mut retry = json!({});
        while let Ok(asked) = client.request("test/run", retry).await {
            let yes = json!({ "action": "accept", "content": { "confirm": true } });
            retry =
                json!({ "requestState": asked["requestState"], "inputResponses": { "now": yes } });
        }
    };
    if let Some(output) = output_of("a_test_is_shown_why_a_question_was_given_up", case).await {
        assert!(output.contains("the question `now` differs on each run"), "{output}");
    }
}

#[cfg(debug_assertions)]
#[tokio::test]
async fn a_debug_build_names_a_handler_that_blocks() {
    let case = async {
        let server = fixture::running(async |params, cx| {
            // Blocking is the input here.
            let block = || std::thread::sleep(std::time::Duration::from_millis(300));
            match params["name"].as_str() {
                Some("inline") => block(),
                _ => cx.offload(block).await?,
            }
            Ok(json!({}))
        });
        let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
        client.result("test/run", json!({ "name": "inline" })).await;
        client.result("test/run", json!({ "name": "offloaded" })).await;
    };
    if let Some(output) = output_of("a_debug_build_names_a_handler_that_blocks", case).await {
        assert!(output.contains("`test/run` of `inline` blocked its thread"), "{output}");
        assert!(!output.contains("`offloaded`"), "{output}");
    }
}
