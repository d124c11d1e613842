//! Running an ordinary tool as a task: middleware around `tools/call` that detaches the rest of the request.

use std::{
    collections::BTreeMap,
    future::{pending, ready},
    sync::Arc,
};

use mcp_protocol::{JsonObject, input::InputRequest, tools::ListTools};
use mcp_runtime::{
    Error, Lists, Reply, async_trait,
    middleware::{Detached, Middleware, Next, Request},
};
use tokio::sync::watch;
use tracing::Instrument;

use crate::{EXTENSION, Status, TaskRecord, Tasks, registry::Support};

pub(crate) struct RunAsTask {
    pub(crate) tasks: Arc<Tasks>,
    pub(crate) lists: Lists,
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

        // The task is stored before the handler starts, so that a full store leaves nothing half done.
        let mut record =
            TaskRecord::new(caller.identity(), self.tasks.ttl, self.tasks.poll_interval)?;
        record.request_bytes = request.params().raw().json().len();
        let task = record.task.clone();
        self.tasks.tracker.store.insert(record).await?;

        let (progress_sender, progress) = watch::channel(String::new());
        let detached = next.detach(move |done, total, message| {
            progress_sender.send_replace(describe_progress(done, total, message));
        });
        let runner = Runner {
            tasks: Arc::clone(&self.tasks),
            id: task.task_id.clone(),
            request: request.clone(),
        };
        let mut work = Box::pin(runner.clone().run(detached));

        // A call that is refused on the spot, as for a wrong argument or a missing scope, needs no task.
        match poll_once(&mut work).await {
            Some(Ok(reply)) if !reply.is_failure() => runner.finish(Ok(reply)).await,
            Some(refusal) => {
                self.tasks.tracker.store.remove(&runner.id).await?;
                return refusal;
            }
            None => {
                tokio::spawn(runner.supervise(work, progress).in_current_span());
            }
        }
        Ok(task.into())
    }
}

impl RunAsTask {
    /// None for a tool that is no task, and for one that does not exist for the caller.
    fn support_for(&self, request: &Request) -> Option<Support> {
        let name = request.target()?;
        let support = self.tasks.tools.get(&*name)?;
        self.lists.exists_for(ListTools, &name, request.caller().identity()).then_some(*support)
    }
}

/// One task whose handler runs in this process.
#[derive(Clone)]
struct Runner {
    tasks: Arc<Tasks>,
    id: String,
    request: Request,
}

impl Runner {
    async fn run(self, detached: Detached) -> Result<Reply, Error> {
        let mut round = 0;
        let ask = |questions| {
            round += 1;
            self.ask(round, questions)
        };
        detached.run(ask).await
    }

    /// Shows `questions` in the task, and waits for their answers.
    async fn ask(
        &self,
        round: u32,
        questions: BTreeMap<String, InputRequest>,
    ) -> Result<JsonObject, Error> {
        // A handler may use a key again, and a task may not.
        let prefix = format!("{round}-");
        let questions =
            questions.into_iter().map(|(key, question)| (format!("{prefix}{key}"), question));
        let questions: BTreeMap<_, _> = questions.collect();
        let tracker = &self.tasks.tracker;
        tracker.change(&self.id, |record| record.ask(questions.clone())).await?;

        let is_answered = |record: &TaskRecord| record.task.status != Status::InputRequired;
        let answers = match tracker.wait_until(&self.id, is_answered).await {
            Some(record) if record.task.status == Status::Working => record.answers,
            _ => return Err(Error::failed("The task ended with a question unanswered.")),
        };
        let under_own_key =
            |(key, answer): (String, _)| Some((key.strip_prefix(&prefix)?.to_owned(), answer));
        Ok(answers.into_iter().filter_map(under_own_key).collect())
    }

    /// Lets `work` run to its end. If the task is cancelled or expires first, dropping `work` cancels the handler.
    async fn supervise(
        self,
        work: impl Future<Output = Result<Reply, Error>>,
        progress: watch::Receiver<String>,
    ) {
        let has_ended = |record: &TaskRecord| record.task.status.is_final();
        let outcome = tokio::select! {
            // A handler must not go on to act once its task is cancelled.
            biased;
            _ = self.tasks.tracker.wait_until(&self.id, has_ended) => return,
            outcome = work => outcome,
            () = self.show_progress(progress) => return,
        };
        self.finish(outcome).await;
    }

    /// Shows the handler's progress as the task's message, no more often than clients ask. It never returns.
    async fn show_progress(&self, mut progress: watch::Receiver<String>) {
        while progress.changed().await.is_ok() {
            let message = progress.borrow_and_update().clone();
            // Progress may be lost.
            let _ = self.tasks.set_message(&self.id, &message).await;
            tokio::time::sleep(self.tasks.poll_interval).await;
        }
        pending().await
    }

    async fn finish(&self, outcome: Result<Reply, Error>) {
        let Err(error) = self.store_result(outcome).await else { return };
        if let Err(cause) = self.tasks.fail(&self.id, self.request.error_object(error)).await {
            tracing::error!("cannot store the end of a task: {cause}");
        }
    }

    async fn store_result(&self, outcome: Result<Reply, Error>) -> Result<(), Error> {
        let reply = outcome?;
        if !reply.is_complete() {
            return Err(Error::internal("a tool that runs as a task cannot hand out another"));
        }
        let result = reply.into_json(self.request.caller())?;
        let stored =
            self.tasks.tracker.change(&self.id, |record| record.complete(result.clone())).await;
        stored.map(drop).map_err(|why| {
            Error::new(
                why.kind(),
                format!("The tool has run, and its result cannot be kept. {why}"),
            )
        })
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
