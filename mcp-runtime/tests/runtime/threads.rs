//! One session's requests on several threads at once.

use std::sync::{
    Arc, Barrier,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use mcp_runtime::http::Endpoint;
use serde_json::json;
use tokio::task::JoinHandle;

use crate::{
    fixture::running,
    web::{begin, endpoint, in_session, send, whole},
};

/// A request whose handler is still in its first poll, on another thread.
struct Held {
    endpoint: Endpoint,
    session: String,
    barrier: Arc<Barrier>,
    acted: Arc<AtomicUsize>,
    answer: JoinHandle<String>,
}

impl Held {
    async fn new() -> Self {
        let barrier = Arc::new(Barrier::new(2));
        let acted = Arc::new(AtomicUsize::new(0));
        let runs = AtomicUsize::new(0);
        let (gate, count) = (Arc::clone(&barrier), Arc::clone(&acted));
        let endpoint = endpoint(running(move |_, cx| {
            if runs.fetch_add(1, SeqCst) == 0 {
                gate.wait();
                gate.wait();
            }
            let count = Arc::clone(&count);
            async move {
                tokio::task::yield_now().await;
                cx.act(async move { Ok(json!({ "done": count.fetch_add(1, SeqCst) })) }).await
            }
        }));
        let session = begin(&endpoint).await;
        let (to, within) = (endpoint.clone(), session.clone());
        let answer = tokio::spawn(async move {
            whole(in_session(&to, "POST", &within, "test/run").await).await.2
        });
        barrier.wait();
        Self { endpoint, session, barrier, acted, answer }
    }

    /// Lets the handler go on. Returns the answer, and how many actions ran.
    async fn release(self) -> (String, usize) {
        self.barrier.wait();
        (self.answer.await.unwrap(), self.acted.load(SeqCst))
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_cancellation_is_heard_however_early_it_comes() {
    let held = Held::new().await;
    let cancel = json!({
        "jsonrpc": "2.0",
        "method": "notifications/cancelled",
        "params": { "requestId": 1 },
    });
    send(&held.endpoint, "POST", &[("mcp-session-id", &held.session)], &cancel).await;
    let (answer, acted) = held.release().await;
    assert!(!answer.contains("jsonrpc") && acted == 0, "{answer}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_repeated_id_is_refused_however_early_it_comes_and_the_first_goes_on() {
    let held = Held::new().await;
    let second = whole(in_session(&held.endpoint, "POST", &held.session, "test/run").await).await.2;
    let (first, acted) = held.release().await;
    assert!(second.contains("still running"), "{second}");
    assert!(first.contains("done") && acted == 1, "{first}");
}
