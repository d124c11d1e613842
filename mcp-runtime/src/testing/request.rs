//! A request with no server behind it, for testing one handler.

use std::{
    any::Any,
    collections::BTreeMap,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use mcp_protocol::{Capabilities, Revision, input::InputRequest, reporting::LogLevel};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio_util::task::TaskTracker;

use crate::{
    Caller, Context, Error, ErrorKind, Identity, Limits, caller::Client, questions::ensure_can_ask,
    seam::RequestHandle,
};

/// Makes the [`Context`] for a handler, so that a test can call the handler as the plain function that it is.
///
/// ```
/// use mcp_runtime::{Context, Error, Identity, testing::TestRequest};
///
/// async fn leave(cx: Context) -> Result<String, Error> {
///     cx.confirm("sure", "Leave the club?")?;
///     Ok(format!("Goodbye, {}.", cx.caller().identity().subject().unwrap_or("stranger")))
/// }
///
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() {
/// let request = TestRequest::new().identity(Identity::new("ana")).confirm("sure");
/// assert_eq!(leave(request.context()).await.unwrap(), "Goodbye, ana.");
/// # }
/// ```
///
/// The answers are there from the start, so the handler runs once. A question that has none gives
/// [`ErrorKind::InputRequired`]. To test what a server adds, such as the checks of a schema, use a
/// [`Client`](super::Client).
#[must_use]
pub struct TestRequest {
    setup: Setup,
    events: Arc<Events>,
    /// A reporter works only while its run is alive, which may be after the handler has dropped its context.
    runs: Mutex<Vec<Arc<Run>>>,
}

/// What the test has said of the request.
#[derive(Clone)]
struct Setup {
    caller: Caller,
    answers: BTreeMap<String, Value>,
    transport_data: Option<Arc<dyn Any + Send + Sync>>,
}

/// What passes between the test and a running handler.
#[derive(Default)]
struct Events {
    is_cancelled: AtomicBool,
    questions: Mutex<Vec<InputRequest>>,
    progress: Mutex<Vec<f64>>,
}

impl TestRequest {
    /// An anonymous request from a client that can be asked any kind of question.
    pub fn new() -> Self {
        crate::log::IN_A_TEST.store(true, Ordering::Relaxed);
        let mut capabilities = Capabilities::default();
        capabilities.set(&["elicitation"], json!({ "form": {}, "url": {} }));
        capabilities.set(&["sampling"], json!({ "tools": {} }));
        capabilities.set(&["roots"], json!({}));
        let client =
            Client { revision: Revision::LATEST, info: None, capabilities, log_level: None };
        let caller = Caller { identity: Identity::default(), client: Arc::new(client) };
        let setup = Setup { caller, answers: BTreeMap::new(), transport_data: None };
        Self { setup, events: Arc::default(), runs: Mutex::default() }
    }

    /// Makes it for `identity`.
    pub fn identity(mut self, identity: Identity) -> Self {
        self.setup.caller.identity = identity;
        self
    }

    /// Has it come over HTTP, with the headers and extensions of `request`.
    #[cfg(feature = "http")]
    pub fn http_request(mut self, request: http::Request<()>) -> Self {
        let (head, ()) = request.into_parts();
        self.setup.transport_data = Some(Arc::new(head));
        self
    }

    /// Has it come from a host that cannot be asked anything.
    pub fn cannot_ask(mut self) -> Self {
        Arc::make_mut(&mut self.setup.caller.client).capabilities = Capabilities::default();
        self
    }

    /// The user says yes to the question `key`: a [confirmation](Context::confirm), or a page to open.
    pub fn confirm(self, key: &str) -> Self {
        self.fill_in(key, json!({ "confirm": true }))
    }

    /// The user submits the form `key` with `content`.
    pub fn fill_in(self, key: &str, content: impl Serialize) -> Self {
        self.answer(key, json!({ "action": "accept", "content": content }))
    }

    /// The user says no to the question `key`.
    pub fn decline(self, key: &str) -> Self {
        self.answer(key, json!({ "action": "decline" }))
    }

    /// The client answers the question `key` with `result`, as it is on the wire. This is for sampling and roots.
    pub fn answer(mut self, key: &str, result: impl Serialize) -> Self {
        self.setup.answers.insert(key.to_owned(), json!(result));
        self
    }

    /// The context for one run of a handler.
    pub fn context(&self) -> Context {
        let run = Arc::new(Run {
            setup: self.setup.clone(),
            events: Arc::clone(&self.events),
            limits: Limits::default(),
            tasks: TaskTracker::new(),
            unanswered: Mutex::default(),
        });
        self.runs.lock().push(Arc::clone(&run));
        Context::new(run)
    }

    /// Cancels it: a [`Cancellation`](crate::Cancellation) says so, and no action begins.
    pub fn cancel(&self) {
        self.events.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// What was asked so far, in order.
    pub fn questions(&self) -> Vec<InputRequest> {
        self.events.questions.lock().clone()
    }

    /// How much was done at each report of progress so far.
    pub fn progress(&self) -> Vec<f64> {
        self.events.progress.lock().clone()
    }
}

impl Default for TestRequest {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for TestRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TestRequest").field("answers", &self.setup.answers).finish_non_exhaustive()
    }
}

/// One run of a handler.
struct Run {
    setup: Setup,
    events: Arc<Events>,
    limits: Limits,
    tasks: TaskTracker,
    /// The error of a question that had no answer. No action may follow it.
    unanswered: Mutex<Option<Error>>,
}

impl RequestHandle for Run {
    fn caller(&self) -> &Caller {
        &self.setup.caller
    }

    fn meta(&self, _: &str) -> Option<&Value> {
        None
    }

    fn limits(&self) -> &Limits {
        &self.limits
    }

    fn answer(&self, key: &str, question: InputRequest, _: bool) -> Result<Value, Error> {
        ensure_can_ask(&question, &self.setup.caller.client, true)?;
        self.events.questions.lock().push(question);
        if let Some(answer) = self.setup.answers.get(key) {
            return Ok(answer.clone());
        }
        let message = format!("The handler asked `{key}`, and the `TestRequest` has no answer.");
        let error = Error::new(ErrorKind::InputRequired, message);
        *self.unanswered.lock() = Some(error.clone());
        Err(error)
    }

    fn ensure_may_act(&self) -> Result<(), Error> {
        if let Some(error) = self.unanswered.lock().clone() {
            return Err(error);
        }
        if self.is_over() {
            return Err(Error::failed("The request was cancelled."));
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.events.is_cancelled.load(Ordering::Relaxed)
    }

    fn transport_data(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.setup.transport_data.as_deref()
    }

    fn tasks(&self) -> &TaskTracker {
        &self.tasks
    }

    fn report_progress(&self, done: f64, _: Option<f64>, _: Option<&str>) {
        self.events.progress.lock().push(done);
    }

    fn log(&self, _: LogLevel, _: Value) {}
}
