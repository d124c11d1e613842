//! Listing extensions, `send`, and calling a tool that is run as a task. The server is on HTTP.

use std::future::{pending, ready};

use mcp_protocol::{JsonObject, Method, User};
use mcp_runtime::{Mount, Primitive, Route, http::Endpoint};
use mcp_tasks::Tasks;
use mcp_tools::{Context, Error, Implementation, NoArguments, Server, ToolInfo, Tools, from_fn};
use serde_json::json;
use tokio::{net::TcpListener, runtime::Runtime};
use xtask::piped::Finished;

use crate::harness::explore;

const ERAS: [&str; 3] = ["2024-11-05", "2025-11-25", "2026-07-28"];

/// A primitive whose one method returns its parameters, and has a subject that nobody could guess.
struct Echo;

impl Method for Echo {
    const NAME: &'static str = "echo/get";
    const SUBJECT: Option<&'static str> = Some("valley");
    type Decider = User;
    type Params = JsonObject;
    type Result = JsonObject;
}

impl Primitive for Echo {
    fn mount(self, mount: &mut Mount) {
        mount.extension("com.example/echo", json!({ "loud": true, "methods": [Echo::NAME] }));
        mount.route(Route::new(Echo, |mut params: JsonObject, _| {
            params.shift_remove("_meta");
            ready(Ok(params))
        }));
    }
}

async fn build_report(_: NoArguments, cx: Context) -> Result<String, Error> {
    cx.confirm("sure", "Go on?")?;
    Ok("Three pages.".to_owned())
}

/// It serves until this is dropped.
struct Running {
    url: String,
    _runtime: Runtime,
}

impl Running {
    fn start() -> Self {
        let runtime = Runtime::new().unwrap();
        let entered = runtime.enter();
        let report = from_fn(ToolInfo::new("report", "Build a report."), build_report);
        let server = Server::builder(Implementation::new("test", "1"))
            .with(Tools::new().with(report))
            .with(Tasks::new().task_only_tool("report"))
            .with(Echo)
            .build()
            .unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/mcp", listener.local_addr().unwrap());
        runtime.spawn(Endpoint::builder(server).build().serve(listener, pending()));
        drop(entered);
        Self { url, _runtime: runtime }
    }

    fn explore(&self, options: &[&str], script: &str) -> Finished {
        explore(&[&[self.url.as_str()], options].concat(), script, "UTC0")
    }
}

#[test]
fn extensions_are_listed_in_both_eras() {
    let server = Running::start();
    for revision in ERAS {
        let listed = server.explore(&["--revision", revision, "--list"], "").stdout;
        let echo = "EXTENSION com.example/echo {\"loud\":true}\n  send echo/get\n";
        assert!(listed.contains(echo), "{listed}");
        // The server holds tasks back from the handshake era.
        assert_eq!(listed.contains("send tasks/get"), revision == "2026-07-28", "{listed}");
    }
}

#[test]
fn any_method_is_sent_with_its_subject_in_both_eras() {
    let server = Running::start();
    for revision in ERAS {
        let script = "send echo/get name=Ana valley=Ötztal call.times=3\n";
        let run = server.explore(&["--revision", revision], script);
        let expected = r#"  {"name":"Ana","valley":"Ötztal","call":{"times":3}}"#;
        assert_eq!(run.stdout.lines().nth(1), Some(expected), "{}", run.stderr);
    }
}

#[test]
fn a_call_waits_for_its_task_and_puts_its_question_to_the_keyboard() {
    let run = Running::start().explore(&[], "call report\nyes\n");
    assert!(run.succeeded, "{}", run.stdout);
    for expected in ["USER is asked: Go on?", "and got:\n  Three pages.\n"] {
        assert!(run.stdout.contains(expected), "{}", run.stdout);
    }
}

#[test]
fn a_task_can_be_followed_by_hand() {
    let server = Running::start();
    let started = server.explore(&[], "send tools/call name=report\n").stdout;
    assert!(started.contains(r#""resultType": "task""#), "{started}");
    let (_, rest) = started.split_once(r#""taskId": ""#).unwrap();
    let (id, _) = rest.split_once('"').unwrap();

    let script = format!("send tasks/cancel taskId={id}\nsend tasks/get taskId={id}\n");
    let run = server.explore(&[], &script);
    assert!(run.stdout.contains(r#""status": "cancelled""#), "{}", run.stdout);
}

#[test]
fn a_mistake_in_send_is_explained() {
    let server = Running::start();
    for (typed, advice) in [
        ("send", "say which method"),
        ("send valley=Inn", "say which method"),
        ("send echo/got", "`list` shows what the server offers"),
        ("send echo/get Inn", "write name=value"),
        ("send echo/get a=1 a.b=2", "clashes"),
        ("send tasks/get", "taskId"),
    ] {
        let run = server.explore(&[], &format!("{typed}\n"));
        assert!(!run.succeeded, "{}", run.stdout);
        assert!(run.stdout.contains(advice), "{}", run.stdout);
    }
}
