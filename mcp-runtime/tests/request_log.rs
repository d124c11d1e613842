//! The request log. It has a process to itself, because a `tracing` subscriber is global.
#![allow(clippy::unwrap_used)]

use std::{
    io,
    sync::{Arc, Mutex},
};

use mcp_protocol::Revision;
use mcp_runtime::{Implementation, Server, middleware::RequestLog, testing::Client};
use serde_json::json;

#[derive(Clone, Default)]
struct Captured(Arc<Mutex<Vec<u8>>>);

impl io::Write for Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn the_log_has_the_request_and_its_trace_context_but_no_arguments() {
    let captured = Captured::default();
    let writer = captured.clone();
    tracing::subscriber::set_global_default(
        tracing_subscriber::fmt().with_writer(move || writer.clone()).finish(),
    )
    .unwrap();

    let server = Server::builder(Implementation::new("s", "1")).layer(RequestLog::default());
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let meta = json!({ "traceparent": "00-0123-4567-01" });
    client.result("server/discover", json!({ "password": "hunter2", "_meta": meta })).await;

    let log = String::from_utf8(captured.0.lock().unwrap().clone()).unwrap();
    let line = log.lines().find(|line| line.contains("traceparent")).unwrap();
    assert!(
        line.contains(r#"traceparent="00-0123-4567-01""#) && line.contains(r#"outcome="ok""#),
        "{line}"
    );
    assert!(!log.contains("hunter2"));
}
