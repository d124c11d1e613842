//! For tests: a [`TestRequest`] runs one handler with its own types, and a [`Client`] talks to a whole server.
//!
//! Both panic where a test should fail. The cause of an internal error is in the test's output, unless the test has
//! set up `tracing` itself.
#![allow(clippy::expect_used, clippy::panic)]

mod request;

use std::{collections::VecDeque, fmt, sync::atomic::Ordering};

use mcp_protocol::{Feature, Revision, jsonrpc::ErrorObject, meta};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader, Lines};

pub use self::request::TestRequest;
use crate::{Identity, Server};

/// One connection to a server: plain JSON, in memory, on any revision. It shows exactly what went over the wire.
pub struct Client {
    input: Lines<BufReader<Box<dyn AsyncRead + Send + Unpin>>>,
    output: Option<Box<dyn AsyncWrite + Send + Unpin>>,
    /// The `_meta` of a stateless request.
    meta: Option<Value>,
    last_id: u64,
    /// What came while a response was awaited.
    unread: VecDeque<Value>,
}

impl Client {
    /// A client of `server` that has introduced itself on `revision`, with no capabilities.
    pub async fn connect(server: &Server, revision: Revision) -> Self {
        let mut client = Self::open(server, Identity::default());
        client.introduce(revision, json!({})).await;
        client
    }

    /// A connection to `server` on which nothing has been said.
    pub fn open(server: &Server, identity: Identity) -> Self {
        crate::log::IN_A_TEST.store(true, Ordering::Relaxed);
        let (input, output) = server.connect(identity);
        Self::over(input, output)
    }

    /// A connection over any pair of streams, such as a child process's.
    pub fn over(
        input: impl AsyncRead + Send + Unpin + 'static,
        output: impl AsyncWrite + Send + Unpin + 'static,
    ) -> Self {
        let input: Box<dyn AsyncRead + Send + Unpin> = Box::new(input);
        Self {
            input: BufReader::new(input).lines(),
            output: Some(Box::new(output)),
            meta: None,
            last_id: 0,
            unread: VecDeque::new(),
        }
    }

    /// Speaks `revision` from here on, and returns the result of `initialize` or `server/discover`.
    pub async fn introduce(&mut self, revision: Revision, capabilities: Value) -> Value {
        let version = revision.as_str();
        let info = json!({ "name": "test", "version": "0" });
        if !revision.has(Feature::Handshake) {
            self.meta = Some(json!({
                meta::PROTOCOL_VERSION: version,
                meta::CLIENT_CAPABILITIES: capabilities,
                meta::CLIENT_INFO: info,
            }));
            return self.result("server/discover", json!({})).await;
        }
        self.meta = None;
        let params =
            json!({ "protocolVersion": version, "capabilities": capabilities, "clientInfo": info });
        let result = self.result("initialize", params).await;
        self.notify("notifications/initialized", json!({})).await;
        result
    }

    /// Sends a request that must succeed, and returns its result.
    pub async fn result(&mut self, method: &str, params: Value) -> Value {
        self.request(method, params)
            .await
            .unwrap_or_else(|error| panic!("{method} failed: {error}"))
    }

    /// Sends a request that must fail, and returns its error.
    pub async fn error(&mut self, method: &str, params: Value) -> ErrorObject {
        self.request(method, params).await.expect_err("the request should have failed")
    }

    /// Sends a request and waits for its response.
    pub async fn request(&mut self, method: &str, params: Value) -> Result<Value, ErrorObject> {
        let id = self.start(method, params).await;
        self.response(id).await
    }

    /// Sends a request and returns its id.
    pub async fn start(&mut self, method: &str, mut params: Value) -> u64 {
        if let Some(Value::Object(meta)) = &self.meta {
            for (key, value) in meta {
                params["_meta"][key] = value.clone();
            }
        }
        self.last_id += 1;
        let id = self.last_id;
        self.send(json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })).await;
        id
    }

    /// Waits for the response to `id`. Whatever comes first is kept for [`next`](Self::next).
    pub async fn response(&mut self, id: u64) -> Result<Value, ErrorObject> {
        let is_the_response =
            |message: &Value| message["id"] == id && message.get("method").is_none();
        let mut response = loop {
            if let Some(found) = self.unread.iter().position(is_the_response) {
                break self.unread.remove(found).unwrap_or_default();
            }
            let message = self.read().await.expect("the server closed before it answered");
            self.unread.push_back(message);
        };
        match response["error"].take() {
            Value::Null => Ok(response["result"].take()),
            error => Err(serde_json::from_value(error).expect("a well-formed error")),
        }
    }

    /// Sends a notification.
    pub async fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "jsonrpc": "2.0", "method": method, "params": params })).await;
    }

    /// Sends any JSON as a line.
    pub async fn send(&mut self, message: Value) {
        self.send_bytes(format!("{message}\n")).await;
    }

    /// Sends any bytes, with no line end added.
    pub async fn send_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        let output = self.output.as_mut().expect("the input was closed");
        output.write_all(bytes.as_ref()).await.expect("the server should be reading");
    }

    /// The next message from the server.
    pub async fn next(&mut self) -> Value {
        match self.unread.pop_front() {
            Some(message) => message,
            None => self.read().await.expect("the server closed"),
        }
    }

    /// Closes the server's input, and returns every message not yet looked at, up to the server's last.
    pub async fn finish(mut self) -> Vec<Value> {
        if let Some(mut output) = self.output.take() {
            output.shutdown().await.expect("the server's input should close");
        }
        while let Some(message) = self.read().await {
            self.unread.push_back(message);
        }
        self.unread.into()
    }

    async fn read(&mut self) -> Option<Value> {
        let line = self.input.next_line().await.expect("the server's output should be text")?;
        let message = serde_json::from_str(&line);
        Some(message.unwrap_or_else(|_| panic!("the server wrote no JSON: {line}")))
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client").field("unread", &self.unread).finish_non_exhaustive()
    }
}
