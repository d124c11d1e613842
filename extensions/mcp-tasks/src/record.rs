//! A task as it is stored, and the steps from one status to the next.

use std::{collections::BTreeMap, time::Duration};

use jiff::Timestamp;
use mcp_protocol::{JsonObject, input::InputRequest, jsonrpc::ErrorObject};
use mcp_runtime::{Error, Identity, OrFail};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Status, Task, size::size_in_memory};

const MAX_TTL: Duration = Duration::from_secs(10 * 365 * 24 * 3600);
const MAX_MESSAGE_CHARS: usize = 500;

/// All that a [store](crate::TaskStore) keeps of one task. A store outside this process keeps it as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskRecord {
    pub(crate) task: Task,
    owner: Option<String>,
    /// Whether it waits for the server's own code to finish it. Otherwise a handler runs, and does so.
    pub(crate) is_handed_out: bool,
    version: u64,
    /// In milliseconds since 1970.
    expires: i64,
    /// To the latest round of questions.
    pub(crate) answers: JsonObject,
}

impl TaskRecord {
    pub(crate) fn new(
        owner: &Identity,
        ttl: Duration,
        poll_interval: Duration,
    ) -> Result<Self, Error> {
        let now = Timestamp::now();
        let ttl_ms = milliseconds(ttl);
        let task = Task {
            task_id: random_id()?,
            status: Status::Working,
            status_message: None,
            created_at: format!("{now:.3}"),
            last_updated_at: format!("{now:.3}"),
            ttl_ms: Some(ttl_ms),
            poll_interval_ms: Some(milliseconds(poll_interval)),
            input_requests: None,
            result: None,
            error: None,
        };
        Ok(Self {
            task,
            owner: owner.subject().map(str::to_owned),
            is_handed_out: false,
            version: 0,
            expires: now.as_millisecond().saturating_add_unsigned(ttl_ms),
            answers: JsonObject::new(),
        })
    }

    /// The task as its caller sees it.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The task's id.
    pub fn id(&self) -> &str {
        &self.task.task_id
    }

    /// The subject who made it. Callers with no identity cannot be told apart, and share None.
    pub fn owner(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    /// It is 0 at first, and one more after each change.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// How long it is still to be kept.
    pub fn time_left(&self) -> Duration {
        let left = self.expires.saturating_sub(Timestamp::now().as_millisecond());
        Duration::from_millis(u64::try_from(left).unwrap_or(0))
    }

    /// About how many bytes it takes in memory.
    pub fn size(&self) -> usize {
        size_in_memory(&json!(self))
    }

    pub(crate) fn belongs_to(&self, identity: &Identity) -> bool {
        self.owner() == identity.subject()
    }

    pub(crate) fn next_version(&mut self) {
        self.version += 1;
        self.task.last_updated_at = format!("{:.3}", Timestamp::now());
    }

    pub(crate) fn set_message(&mut self, message: &str) {
        self.task.status_message = Some(message.chars().take(MAX_MESSAGE_CHARS).collect());
    }

    pub(crate) fn ask(&mut self, questions: BTreeMap<String, InputRequest>) {
        self.task.status = Status::InputRequired;
        self.task.input_requests = Some(questions);
        self.answers.clear();
    }

    /// Takes those of `answers` whose question is open. With the last, the task goes on.
    pub(crate) fn answer(&mut self, answers: &JsonObject) {
        let Some(open) = &mut self.task.input_requests else { return };
        for (key, answer) in answers {
            if open.remove(key).is_some() {
                self.answers.insert(key.clone(), answer.clone());
            }
        }
        if open.is_empty() {
            self.task.status = Status::Working;
            self.task.input_requests = None;
        }
    }

    pub(crate) fn complete(&mut self, result: JsonObject) {
        self.end(Status::Completed);
        self.task.result = Some(result);
    }

    pub(crate) fn fail(&mut self, error: ErrorObject) {
        self.end(Status::Failed);
        self.set_message(&error.message);
        self.task.error = Some(error);
    }

    pub(crate) fn cancel(&mut self) {
        self.end(Status::Cancelled);
        self.set_message("It was cancelled. A change that had begun is still carried out.");
    }

    fn end(&mut self, status: Status) {
        self.task.status = status;
        self.task.status_message = None;
        self.task.input_requests = None;
        self.answers.clear();
    }
}

fn milliseconds(duration: Duration) -> u64 {
    u64::try_from(duration.min(MAX_TTL).as_millis()).unwrap_or(u64::MAX)
}

/// 128 random bits. Where callers have no identity, knowing the id is all that guards a task.
fn random_id() -> Result<String, Error> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|error| error.to_string())
        .or_internal("cannot make a task's id")?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
