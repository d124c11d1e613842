//! The methods that a host sends, the function that serves each, and the two methods that are wrapped.

use std::{
    collections::BTreeSet,
    future::pending,
    sync::{Arc, atomic::Ordering},
};

use mcp_protocol::{
    Empty, Feature,
    subscriptions::{Change, Filter, Listen},
    tools::{CallTool, ListTools},
};
use mcp_runtime::{
    BuildError, Context, Error, Lists, Mount, Primitive, Reply, Route, async_trait,
    middleware::{Middleware, Next, Request},
};
use serde_json::{Value, json};

use crate::{
    CancelTask, EXTENSION, GetTask, TaskChanged, TaskParams, TaskRecord, Tasks, UpdateParams,
    UpdateTask, call::RunAsTask, tracker::Tracker,
};

impl Primitive for Tasks {
    fn mount(self, mount: &mut Mount) {
        let tasks = Arc::new(self);
        tasks.tracker.is_mounted.store(true, Ordering::Relaxed);
        mount.extension(EXTENSION, json!({}));
        mount.hold_back(EXTENSION, Feature::ResultTypes);
        mount.topic(tasks.tracker.subscribers.topic());

        mount.route(Route::with_state(GetTask, &tasks, get_task));
        mount.route(Route::with_state(UpdateTask, &tasks, update_task));
        mount.route(Route::with_state(CancelTask, &tasks, cancel_task));

        mount.wrap(Listen, SubscribeToTasks { tracker: Arc::clone(&tasks.tracker) });
        if !tasks.tools.is_empty() {
            mount.wrap(CallTool, RunAsTask::new(Arc::clone(&tasks), mount.lists()));
        }
        mount.check(move |lists| check_tools_exist(&tasks, lists));
    }
}

fn check_tools_exist(tasks: &Tasks, lists: &Lists) -> Result<(), BuildError> {
    match tasks.tools.keys().find(|name| !lists.contains(ListTools, name)) {
        Some(name) => Err(BuildError::new(format!("there is no tool `{name}` to run as a task"))),
        None => Ok(()),
    }
}

/// `tasks/get`: the task, with its questions, its result or its error.
async fn get_task(tasks: Arc<Tasks>, params: TaskParams, cx: Context) -> Result<Reply, Error> {
    let record = find(&tasks, &params.task_id, &cx).await?;
    Ok(Reply::new(record.task))
}

/// `tasks/update`: an answer under a key that is not open is passed over.
async fn update_task(tasks: Arc<Tasks>, params: UpdateParams, cx: Context) -> Result<Reply, Error> {
    let record = find(&tasks, &params.task_id, &cx).await?;
    tasks.tracker.change(record.id(), |record| record.answer(&params.input_responses)).await?;
    Ok(Reply::new(Empty {}))
}

/// `tasks/cancel`: a task that has ended stays as it is.
async fn cancel_task(tasks: Arc<Tasks>, params: TaskParams, cx: Context) -> Result<Reply, Error> {
    let record = find(&tasks, &params.task_id, &cx).await?;
    // As an action, so that no cancelled task goes without its hook.
    cx.act(async move {
        let cancelled = tasks.tracker.change(record.id(), TaskRecord::cancel).await?;
        if let Some(record) = cancelled
            && let Some(hook) = &tasks.on_cancel
        {
            hook(record.task).await;
        }
        Ok(Reply::new(Empty {}))
    })
    .await
}

async fn find(tasks: &Tasks, id: &str, cx: &Context) -> Result<TaskRecord, Error> {
    cx.caller().require_extension(EXTENSION)?;
    tasks.tracker.find(id, cx.caller().identity()).await
}

/// Wraps `subscriptions/listen`, where only a task's owner may name it.
struct SubscribeToTasks {
    tracker: Arc<Tracker>,
}

#[async_trait]
impl Middleware for SubscribeToTasks {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let Some(ids) = task_ids(request)? else { return next.run().await };
        request.caller().require_extension(EXTENSION)?;
        for id in &ids {
            self.tracker.find(id, request.caller().identity()).await?;
        }

        // A task may have ended before its caller has subscribed, so each is sent once at the start.
        let catch_up = async {
            for id in &ids {
                self.tracker.announce(id).await?;
            }
            pending().await
        };
        tokio::select! {
            // The subscription is made first.
            biased;
            outcome = next.run() => outcome,
            outcome = catch_up => outcome,
        }
    }
}

/// None if the request is not about tasks.
fn task_ids(request: &Request) -> Result<Option<BTreeSet<String>>, Error> {
    let filter: Filter = Route::decode(request.params())?;
    let Some(Value::Array(ids)) = filter.notifications.get(TaskChanged::FILTER) else {
        return Ok(None);
    };
    Ok(Some(ids.iter().filter_map(Value::as_str).map(str::to_owned).collect()))
}
