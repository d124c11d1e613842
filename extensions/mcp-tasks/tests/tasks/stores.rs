//! A store as a database would be: shared, slow, and sometimes down.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use mcp_tasks::{MemoryStore, TaskRecord, TaskStore, Tasks};
use mcp_tools::{Error, NoArguments, ToolInfo, Tools, async_trait, from_fn};
use serde_json::json;
use tokio::{sync::Notify, time::sleep};

use crate::fixture::*;

const LATENCY: Duration = Duration::from_millis(10);

#[derive(Clone, Default)]
struct Database {
    records: Arc<MemoryStore>,
    is_down: Arc<AtomicBool>,
}

impl Database {
    async fn round_trip(&self) -> Result<(), Error> {
        sleep(LATENCY).await;
        if self.is_down.load(Ordering::Relaxed) {
            return Err(Error::failed("The database is down."));
        }
        Ok(())
    }
}

fn through_json(record: &TaskRecord) -> TaskRecord {
    serde_json::from_str(&serde_json::to_string(record).unwrap()).unwrap()
}

#[async_trait]
impl TaskStore for Database {
    async fn insert(&self, record: TaskRecord) -> Result<(), Error> {
        self.records.insert(through_json(&record)).await?;
        self.round_trip().await
    }

    async fn get(&self, id: &str) -> Result<Option<TaskRecord>, Error> {
        self.round_trip().await?;
        self.records.get(id).await
    }

    async fn replace(&self, record: TaskRecord) -> Result<bool, Error> {
        self.round_trip().await?;
        self.records.replace(through_json(&record)).await
    }

    async fn remove(&self, id: &str) -> Result<(), Error> {
        self.records.remove(id).await
    }
}

#[tokio::test(start_paused = true)]
async fn answers_that_reach_two_replicas_at_once_both_count() {
    let store = Database::default();
    let mut here = client_of(&server_with(Tasks::with_store(store.clone())), "ana").await;
    let mut there = client_of(&server_with(Tasks::with_store(store)), "ana").await;
    let task = start(&mut here, "ask", json!({})).await;
    assert_eq!(open_keys(&after(1, &mut there, &task).await), ["1-a", "1-b"]);

    tokio::join!(
        answer(&mut here, &task, json!({ "1-a": yes() })),
        answer(&mut there, &task, json!({ "1-b": yes() })),
    );
    assert_eq!(open_keys(&after(2, &mut there, &task).await), ["2-c"]);
    answer(&mut there, &task, json!({ "2-c": yes() })).await;
    assert_eq!(after(2, &mut there, &task).await["status"], "completed");
}

#[tokio::test(start_paused = true)]
async fn a_result_outlasts_a_store_that_is_down_when_it_comes() {
    let store = Database::default();
    let mut ana = client_of(&server_with(Tasks::with_store(store.clone())), "ana").await;
    let task = start(&mut ana, "wait", json!({ "seconds": 1 })).await;
    store.is_down.store(true, Ordering::Relaxed);
    sleep(SECOND * 10).await;
    store.is_down.store(false, Ordering::Relaxed);
    assert_eq!(after(10, &mut ana, &task).await["status"], "completed");
}

#[tokio::test(start_paused = true)]
async fn a_handler_does_not_act_once_its_cancellation_is_acknowledged() {
    let go = Arc::new(Notify::new());
    let has_acted = Arc::new(AtomicBool::new(false));
    let shared = (Arc::clone(&go), Arc::clone(&has_acted));
    let tool = from_fn(ToolInfo::new("act", ""), move |_: NoArguments, _| {
        let (go, has_acted) = shared.clone();
        async move {
            go.notified().await;
            has_acted.store(true, Ordering::Relaxed);
            Ok("done")
        }
    });
    let tasks = Tasks::with_store(Database::default()).tool("act");
    let mut ana = client_of(&builder(Tools::new().with(tool), tasks).build().unwrap(), "ana").await;
    let task = start(&mut ana, "act", json!({})).await;

    ana.result("tasks/cancel", task.clone()).await;
    go.notify_one();
    assert_eq!(after(1, &mut ana, &task).await["status"], "cancelled");
    assert!(!has_acted.load(Ordering::Relaxed));
}

#[tokio::test(start_paused = true)]
async fn a_call_that_is_cancelled_while_its_task_is_stored_leaves_none() {
    let records = MemoryStore::default().limits(|limits| limits.tasks_per_caller = 1);
    let store = Database { records: Arc::new(records), ..Database::default() };
    let mut ana = client_of(&server_with(Tasks::with_store(store)), "ana").await;
    let id = ana.start("tools/call", call("wait", json!({ "seconds": 1 }))).await;
    ana.notify("notifications/cancelled", json!({ "requestId": id })).await;
    sleep(SECOND).await;
    start(&mut ana, "wait", json!({ "seconds": 1 })).await;
}
