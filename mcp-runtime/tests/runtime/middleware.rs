//! Code around every request.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use mcp_protocol::Revision;
use mcp_runtime::{
    Error, Reply, async_trait,
    middleware::{Middleware, Next, Request, Timeout},
    testing::Client,
};
use serde_json::json;

use crate::fixture::{builder, running};

struct Trace(&'static str, Arc<Mutex<Vec<String>>>);

#[async_trait]
impl Middleware for Trace {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        self.1.lock().unwrap().push(format!("{} {}", self.0, request.method()));
        if request.params().get("stop").is_some() {
            return Err(Error::failed("stopped"));
        }
        next.run().await
    }
}

#[tokio::test]
async fn layers_run_in_order_around_every_request_and_may_refuse_it() {
    let seen = Arc::default();
    let server =
        builder().layer(Trace("outer", Arc::clone(&seen))).layer(Trace("inner", Arc::clone(&seen)));
    let mut client = Client::connect(&server.build().unwrap(), Revision::V2025_06_18).await;
    assert_eq!(client.error("test/echo", json!({ "stop": 1 })).await.message, "stopped");
    assert_eq!(*seen.lock().unwrap(), ["outer initialize", "inner initialize", "outer test/echo"]);
}

#[tokio::test(start_paused = true)]
async fn a_timeout_fails_a_slow_handler_and_spares_a_subscription() {
    let server = running(|_, _| std::future::pending()).layer(Timeout::new(Duration::from_secs(3)));
    let mut client = Client::connect(&server.build().unwrap(), Revision::LATEST).await;
    let listening = client.start("subscriptions/listen", json!({ "notifications": {} })).await;
    assert!(client.error("test/run", json!({})).await.message.contains("limit of 3s"));
    let last = client.finish().await.pop().unwrap();
    assert_eq!((&last["id"], last.get("error")), (&json!(listening), None));
}
