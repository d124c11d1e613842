//! A model's endpoint that gives set replies in order, and keeps the requests.

use std::{
    future::pending,
    process::Command,
    sync::{Arc, Mutex},
    vec,
};

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, runtime::Runtime};
use xtask::piped::{self, Finished};

use crate::harness;

pub(super) enum Reply {
    Json(StatusCode, Value),
    Html(&'static str),
    Redirect(String),
    Never,
}

/// All but `ok` are in the shape of OpenAI's chat completions.
impl Reply {
    pub(super) fn text(text: &str) -> Self {
        Self::completion(json!({ "role": "assistant", "content": text }), "stop")
    }

    pub(super) fn call(name: &str, arguments: &Value) -> Self {
        Self::calls(&[(name, &arguments.to_string())])
    }

    /// The ids are `call_0`, `call_1` and so on.
    pub(super) fn calls(names_and_arguments: &[(&str, &str)]) -> Self {
        let mut calls = Vec::new();
        for (index, (name, arguments)) in names_and_arguments.iter().enumerate() {
            let id = format!("call_{index}");
            let function = json!({ "name": name, "arguments": arguments });
            calls.push(json!({ "id": id, "type": "function", "function": function }));
        }
        let message = json!({ "role": "assistant", "content": null, "tool_calls": calls });
        Self::completion(message, "tool_calls")
    }

    pub(super) fn completion(message: Value, finish_reason: &str) -> Self {
        Self::ok(json!({ "choices": [{ "message": message, "finish_reason": finish_reason }] }))
    }

    pub(super) fn ok(body: Value) -> Self {
        Self::Json(StatusCode::OK, body)
    }

    pub(super) fn error(status: StatusCode, message: &str) -> Self {
        Self::Json(status, json!({ "error": { "message": message } }))
    }
}

#[derive(Clone)]
pub(super) struct Request {
    pub(super) path: String,
    pub(super) headers: HeaderMap,
    pub(super) body: Value,
}

impl Request {
    pub(super) fn messages(&self) -> &[Value] {
        self.body["messages"].as_array().unwrap()
    }

    pub(super) fn roles(&self) -> Vec<&str> {
        self.messages().iter().map(|message| message["role"].as_str().unwrap()).collect()
    }

    /// The text of each message.
    pub(super) fn texts(&self) -> Vec<&str> {
        self.messages().iter().map(|message| message["content"].as_str().unwrap()).collect()
    }

    pub(super) fn last_text(&self) -> &str {
        self.texts().last().unwrap()
    }
}

struct Exchanges {
    replies: vec::IntoIter<Reply>,
    requests: Vec<Request>,
}

type Shared = Arc<Mutex<Exchanges>>;

/// It serves until this is dropped.
pub(super) struct Mock {
    pub(super) url: String,
    exchanges: Shared,
    _runtime: Runtime,
}

impl Mock {
    pub(super) fn start(replies: impl IntoIterator<Item = Reply>) -> Self {
        let replies = Vec::from_iter(replies).into_iter();
        let exchanges = Arc::new(Mutex::new(Exchanges { replies, requests: Vec::new() }));
        let router = Router::new().fallback(respond).with_state(Arc::clone(&exchanges));

        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        runtime.spawn(async { axum::serve(listener, router).await });
        Self { url, exchanges, _runtime: runtime }
    }

    pub(super) fn requests(&self) -> Vec<Request> {
        self.exchanges.lock().unwrap().requests.clone()
    }

    /// `explore`, with this as its OpenAI-compatible endpoint.
    pub(super) fn command(&self) -> Command {
        let mut command = with_providers_at(&self.url);
        command.args(["--model", "tiny", "--model-url", &self.url]);
        command
    }

    pub(super) fn explore(&self, script: &str) -> Finished {
        run(&mut self.command(), script)
    }
}

async fn respond(
    State(exchanges): State<Shared>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    let request = Request { path: uri.path().to_owned(), headers, body: body.parse().unwrap() };
    exchanges.lock().unwrap().requests.push(request);
    let reply = exchanges.lock().unwrap().replies.next();
    match reply {
        Some(Reply::Json(status, body)) => {
            let content_type = [(header::CONTENT_TYPE, "application/json")];
            (status, content_type, body.to_string()).into_response()
        }
        Some(Reply::Html(page)) => axum::response::Html(page).into_response(),
        Some(Reply::Redirect(url)) => axum::response::Redirect::temporary(&url).into_response(),
        Some(Reply::Never) => pending().await,
        None => (StatusCode::GONE, "the mock has no more replies").into_response(),
    }
}

/// `explore` with no key, and every provider at `url`, so that no test can reach a real one.
pub(super) fn with_providers_at(url: &str) -> Command {
    let mut command = harness::command();
    for variable in ["OLLAMA_HOST", "OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"] {
        command.env(variable, url);
    }
    for variable in ["MODEL_API_KEY", "OPENAI_API_KEY", "ANTHROPIC_API_KEY"] {
        command.env_remove(variable);
    }
    command
}

pub(super) fn run(command: &mut Command, script: &str) -> Finished {
    piped::run(command, script).unwrap()
}

/// Fails unless `text` has all of `parts`, in their order.
#[track_caller]
pub(super) fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        assert!(rest.contains(part), "`{part}` is missing or out of order in:\n{text}");
        rest = rest.split_once(part).unwrap().1;
    }
}

/// Arguments for `get_quote`. The price is 2000 cents an hour.
pub(super) fn quote(hours: usize) -> Value {
    json!({ "room": "Focus", "tier": "pro", "hours": hours })
}

/// Arguments for `book_room`, at an hour that is open.
pub(super) fn booking() -> Value {
    let day = jiff::ZonedDateTime::now().date().checked_add(jiff::Span::new().days(3)).unwrap();
    json!({ "room": "Focus", "start": format!("{day}T10:00"), "hours": 3 })
}
