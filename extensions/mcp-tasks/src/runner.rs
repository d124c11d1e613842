//! One task whose handler runs in this process: its questions, its progress and its end.

use std::{collections::BTreeMap, future::pending, sync::Arc, time::Duration};

use mcp_protocol::{JsonObject, input::InputRequest};
use mcp_runtime::{
    Error, ErrorKind, Reply,
    middleware::{Detached, Request},
};
use serde_json::json;
use tokio::sync::watch;

use crate::{Status, TaskRecord, Tasks, budget::Permit, size::size_in_memory};

const FIRST_RETRY_DELAY: Duration = Duration::from_millis(250);
/// With the delay doubling, this outlasts a store that is down for four minutes.
const MAX_RETRIES: u32 = 10;

#[derive(Clone)]
pub(crate) struct Runner {
    pub(crate) tasks: Arc<Tasks>,
    pub(crate) id: String,
    pub(crate) request: Request,
    pub(crate) permit: Arc<Permit>,
}

impl Runner {
    pub(crate) async fn run(self, detached: Detached) -> Result<Reply, Error> {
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
        self.store(|record| record.ask(questions.clone())).await?;

        let is_answered = |record: &TaskRecord| record.task.status != Status::InputRequired;
        let answers = match self.tasks.tracker.wait_until(&self.id, is_answered).await {
            Some(record) if record.task.status == Status::Working => record.answers,
            _ => return Err(Error::failed("The task ended with a question unanswered.")),
        };
        self.permit.grow(size_in_memory(&json!(answers)))?;
        let under_own_key =
            |(key, answer): (String, _)| Some((key.strip_prefix(&prefix)?.to_owned(), answer));
        Ok(answers.into_iter().filter_map(under_own_key).collect())
    }

    /// Lets `work` run to its end. If the task is cancelled or expires first, dropping `work` cancels the handler.
    pub(crate) async fn supervise(
        self,
        work: impl Future<Output = Result<Reply, Error>>,
        progress: watch::Receiver<String>,
    ) {
        let outcome = tokio::select! {
            // A handler must not go on to act once its task is cancelled.
            biased;
            () = self.tasks.tracker.wait_until_ended(&self.id) => return,
            outcome = work => outcome,
            () = self.show_progress(progress) => return,
        };
        if let Err(cause) = self.finish(outcome).await {
            tracing::error!("cannot store the end of a task: {cause}");
        }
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

    async fn finish(&self, outcome: Result<Reply, Error>) -> Result<(), Error> {
        let stored = match outcome.and_then(|reply| self.to_json(reply)) {
            Ok(result) => self.store(|record| record.complete(result.clone())).await,
            Err(error) => self.fail(error).await,
        };
        let Err(why) = stored else { return Ok(()) };
        let message = format!("The tool has run, and its result cannot be kept. {why}");
        self.fail(Error::new(why.kind(), message)).await
    }

    fn to_json(&self, reply: Reply) -> Result<JsonObject, Error> {
        if !reply.is_complete() {
            return Err(Error::internal("a tool that runs as a task cannot hand out another"));
        }
        reply.into_json(self.request.caller())
    }

    async fn fail(&self, error: Error) -> Result<(), Error> {
        let error = self.request.error_object(error);
        self.store(|record| record.fail(error.clone())).await
    }

    /// Nobody could send this change again, so a store that is down is waited for. One that is full is not.
    async fn store(&self, change: impl Fn(&mut TaskRecord)) -> Result<(), Error> {
        let mut retries = 0;
        loop {
            match self.tasks.tracker.change(&self.id, &change).await {
                Ok(_) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::Busy || retries == MAX_RETRIES => {
                    return Err(error);
                }
                Err(_) => tokio::time::sleep(FIRST_RETRY_DELAY * 2_u32.pow(retries)).await,
            }
            retries += 1;
        }
    }
}
