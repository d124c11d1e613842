//! Making a task of an ordinary tool: middleware around `tools/call` that detaches the rest of the request.

use std::{future::ready, sync::Arc};

use mcp_protocol::tools::ListTools;
use mcp_runtime::{
    Error, Lists, Reply, Route, async_trait,
    middleware::{Middleware, Next, Request},
};
use parking_lot::Mutex;
use tokio::sync::watch;
use tracing::Instrument;

use crate::{
    EXTENSION, TaskRecord, Tasks,
    budget::{Budget, Permit},
    registry::Support,
    runner::Runner,
    size::size_in_memory,
};

pub(crate) struct RunAsTask {
    tasks: Arc<Tasks>,
    lists: Lists,
    budget: Arc<Mutex<Budget>>,
}

#[async_trait]
impl Middleware for RunAsTask {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let caller = request.caller();
        match self.support_for(request) {
            Some(Support::Required) => caller.require_extension(EXTENSION)?,
            Some(Support::Optional) if caller.has_extension(EXTENSION) => {}
            _ => return next.run().await,
        }
        self.start(request, next).await
    }
}

impl RunAsTask {
    pub(crate) fn new(tasks: Arc<Tasks>, lists: Lists) -> Self {
        Self { tasks, lists, budget: Arc::default() }
    }

    /// None for a tool that is no task, and for one that does not exist for the caller.
    fn support_for(&self, request: &Request) -> Option<Support> {
        let name = request.target()?;
        let support = self.tasks.tools.get(&*name)?;
        self.lists.exists_for(ListTools, &name, request.caller().identity()).then_some(*support)
    }

    async fn start(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let owner = request.caller().identity();
        let request_size = size_in_memory(&Route::decode(request.params())?);
        let permit = Arc::new(Permit::acquire(&self.budget, owner, request_size)?);

        // The task is stored before the handler starts, so that a full store leaves nothing half done.
        let record = TaskRecord::new(owner, self.tasks.ttl, self.tasks.poll_interval)?;
        let task = record.task.clone();
        let id = task.task_id.clone();
        let mut unannounced = RemoveOnDrop { tasks: Arc::clone(&self.tasks), id: Some(id.clone()) };
        self.tasks.tracker.store.insert(record).await?;

        let (progress_sender, progress) = watch::channel(String::new());
        let permit_of_the_handler = Arc::clone(&permit);
        let detached = next.detach(move |done, total, message| {
            let _held_until_its_action_ends = &permit_of_the_handler;
            progress_sender.send_replace(describe_progress(done, total, message));
        });
        let runner =
            Runner { tasks: Arc::clone(&self.tasks), id, request: request.clone(), permit };
        let mut work = Box::pin(runner.clone().run(detached));

        match poll_once(&mut work).await {
            None => tokio::spawn(runner.supervise(work, progress).in_current_span()),
            Some(Ok(reply)) if !reply.is_failure() => {
                tokio::spawn(runner.supervise(ready(Ok(reply)), progress))
            }
            // A call that is refused on the spot, as for a wrong argument or a missing scope, needs no task.
            Some(refusal) => {
                self.tasks.tracker.store.remove(&task.task_id).await?;
                unannounced.id = None;
                return refusal;
            }
        };
        unannounced.id = None;
        Ok(task.into())
    }
}

/// Removes a task whose id its caller is never told, as when the call is cancelled on the way.
struct RemoveOnDrop {
    tasks: Arc<Tasks>,
    id: Option<String>,
}

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        if let Some(id) = self.id.take()
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let tasks = Arc::clone(&self.tasks);
            runtime.spawn(async move { tasks.tracker.store.remove(&id).await });
        }
    }
}

/// What `future` gives without waiting, if anything.
async fn poll_once<T>(future: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        output = future => Some(output),
        () = ready(()) => None,
    }
}

fn describe_progress(done: f64, total: Option<f64>, message: Option<&str>) -> String {
    let figure = match total {
        Some(total) => format!("{done} of {total}"),
        None => done.to_string(),
    };
    match message {
        Some(message) => format!("{message} ({figure})"),
        None => figure,
    }
}
