//! The server's questions, each routed to the seat that can answer it.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, Feature, Method, Model, User,
    elicitation::{Elicit, ElicitResult},
    input::{InputRequest, ListRootsResult},
    jsonrpc::{ErrorObject, Request, RequestId, code, write},
    lifecycle::Ping,
    sampling::{CreateMessage, CreateMessageResult},
};
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::{
    sync::{mpsc, oneshot},
    task::AbortHandle,
};

use self::sealed::Queue;
use crate::{Seat, connection::Connection};

const MOST_OPEN: usize = 64;
/// How long a question may wait for its answer.
pub(crate) const QUESTION_TIME: Duration = Duration::from_secs(15 * 60);

/// A decider whom a server can put questions to.
pub trait Answers: Decider + sealed::HasQueue {
    /// What it is asked.
    type Question: Send;
    /// What it answers.
    type Answer: Serialize + Downgrade + Send;
}

impl Answers for User {
    type Question = Elicit;
    type Answer = ElicitResult;
}

impl Answers for Model {
    type Question = CreateMessage;
    type Answer = CreateMessageResult;
}

impl Answers for Application {
    type Question = Empty;
    type Answer = ListRootsResult;
}

/// A question that waits for its answer. Dropping it fails the request that caused it.
#[derive(Debug)]
pub struct Asked<D: Answers> {
    question: D::Question,
    reply: oneshot::Sender<D::Answer>,
}

impl<D: Answers> Asked<D> {
    /// What the server asks.
    pub fn question(&self) -> &D::Question {
        &self.question
    }

    /// Answers it. If the question was withdrawn meanwhile, the answer goes nowhere.
    pub fn answer(self, answer: D::Answer) {
        let _ = self.reply.send(answer);
    }
}

impl<D: Answers> Seat<D> {
    /// The next question for this seat, or none once the connection has ended.
    pub async fn next_question(&self) -> Option<Asked<D>> {
        let queue = D::queue(&self.connection.questions);
        queue.is_attended.store(true, Ordering::Relaxed);
        let mut receiver = queue.receiver.lock().await;
        loop {
            let asked = receiver.recv().await?;
            if !asked.reply.is_closed() {
                return Some(asked);
            }
        }
    }
}

mod sealed {
    use super::{Answers, Application, Asked, AtomicBool, Model, Mutex, Questions, User, mpsc};

    #[allow(missing_debug_implementations)]
    pub struct Queue<D: Answers> {
        pub(super) sender: Mutex<Option<mpsc::Sender<Asked<D>>>>,
        pub(super) receiver: tokio::sync::Mutex<mpsc::Receiver<Asked<D>>>,
        /// Whether anyone has ever come for a question.
        pub(super) is_attended: AtomicBool,
    }

    pub trait HasQueue: Sized {
        /// The client capabilities that say that it answers.
        const CAPABILITIES: &'static [&'static [&'static str]];

        fn queue(questions: &Questions) -> &Queue<Self>
        where
            Self: Answers;
    }

    impl HasQueue for User {
        const CAPABILITIES: &[&[&str]] = &[&["elicitation", "form"], &["elicitation", "url"]];

        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.user
        }
    }

    impl HasQueue for Model {
        const CAPABILITIES: &[&[&str]] = &[&["sampling"]];

        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.model
        }
    }

    impl HasQueue for Application {
        const CAPABILITIES: &[&[&str]] = &[&["roots"]];

        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.application
        }
    }
}

impl<D: Answers> Queue<D> {
    fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MOST_OPEN);
        Self {
            sender: Mutex::new(Some(sender)),
            receiver: receiver.into(),
            is_attended: false.into(),
        }
    }
}

#[allow(missing_debug_implementations)]
pub struct Questions {
    user: Queue<User>,
    model: Queue<Model>,
    application: Queue<Application>,
    /// The server's own requests that are being served, in the handshake era.
    serving: Mutex<HashMap<RequestId, AbortHandle>>,
    served: AtomicU64,
}

impl Questions {
    pub(crate) fn new() -> Self {
        let (user, model, application) = (Queue::new(), Queue::new(), Queue::new());
        Self { user, model, application, serving: Mutex::default(), served: AtomicU64::new(0) }
    }

    pub(crate) fn activity(&self) -> u64 {
        self.served.load(Ordering::Relaxed)
    }

    pub(crate) fn was_busy_since(&self, activity: u64) -> bool {
        self.activity() != activity || !self.serving.lock().is_empty()
    }

    pub(crate) fn withdraw(&self, id: &RequestId) {
        self.serving.lock().remove(id).inspect(|task| task.abort());
    }

    pub(crate) fn close(&self) {
        self.serving.lock().drain().for_each(|(_, task)| task.abort());
        self.user.sender.lock().take();
        self.model.sender.lock().take();
        self.application.sender.lock().take();
    }
}

impl Connection {
    /// Puts a question to its seat. The error says why there is no answer.
    pub(crate) async fn ask(&self, question: InputRequest) -> Result<Value, ErrorObject> {
        match question {
            InputRequest::Elicit(question) => self.put_to::<User>(question).await,
            InputRequest::Sample(question)
                if question.tools.is_some() || question.tool_choice.is_some() =>
            {
                Err(ErrorObject::new(code::INVALID_PARAMS, "this host does not sample with tools"))
            }
            InputRequest::Sample(question) => self.put_to::<Model>(*question).await,
            InputRequest::ListRoots(_) => self.put_to::<Application>(Empty {}).await,
            _ => Err(ErrorObject::new(code::METHOD_NOT_FOUND, "it is of an unknown kind")),
        }
    }

    async fn put_to<D: Answers>(&self, question: D::Question) -> Result<Value, ErrorObject> {
        if !D::CAPABILITIES.iter().all(|path| self.options.capabilities.has(path)) {
            // To the spec, a form that is not taken is a mode that was not declared.
            let code =
                if D::NAME == User::NAME { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND };
            return Err(ErrorObject::new(code, format!("the {}'s seat takes none", D::NAME)));
        }
        let (queue, (reply, answer)) = (D::queue(&self.questions), oneshot::channel());
        let answered = async {
            let sender = queue.sender.lock().clone()?;
            sender.send(Asked { question, reply }).await.ok()?;
            answer.await.ok()
        };
        let forgotten = async {
            tokio::time::sleep(self.options.timeout).await;
            !queue.is_attended.load(Ordering::Relaxed)
        };
        let answered = tokio::select! {
        answered = tokio::time::timeout(QUESTION_TIME, answered) => {
            answered.ok().flatten().ok_or_else(|| format!("the {} gave no answer", D::NAME))
        }
        true = forgotten => Err(format!("nobody calls `next_question` on the {}'s seat", D::NAME)),
        };
        let mut answer = answered.map_err(|why| ErrorObject::new(code::INTERNAL_ERROR, why))?;
        answer.downgrade(self.revision());
        Ok(json!(answer))
    }

    /// Answers a request of the server's own, in the handshake era.
    pub(crate) fn serve(self: &Arc<Self>, request: &Request<'_>) {
        let (mut serving, is_ping) = (self.questions.serving.lock(), request.method == Ping::NAME);
        // Open questions do not keep a ping from being answered.
        let most = if is_ping { 2 * MOST_OPEN } else { MOST_OPEN };
        if !self.revision().has(Feature::Handshake)
            || serving.len() >= most
            || serving.contains_key(&request.id)
        {
            return tracing::warn!(method = %request.method, "passed over a request from the server");
        }
        let params: Value = request.params.raw().decode().unwrap_or_default();
        let question =
            serde_json::from_value(json!({ "method": request.method, "params": params }));
        let is_question = ["elicitation/create", "roots/list", "sampling/createMessage"]
            .contains(&&*request.method);
        let (connection, id) = (Arc::clone(self), request.id.clone());
        let task = tokio::spawn(async move {
            let outcome = match question {
                _ if is_ping => Ok(json!({})),
                Ok(question) => {
                    let answer = connection.ask(question).await;
                    connection.questions.served.fetch_add(1, Ordering::Relaxed);
                    answer
                }
                Err(error) => Err(ErrorObject::new(
                    if is_question { code::INVALID_PARAMS } else { code::METHOD_NOT_FOUND },
                    error.to_string(),
                )),
            };
            connection.questions.serving.lock().remove(&id);
            let response = match &outcome {
                Ok(result) => json!(write::Success { id: &id, result }),
                Err(error) => json!(write::Failure::new(Some(&id), error, connection.revision())),
            };
            connection.send(response, None).await
        });
        serving.insert(request.id.clone(), task.abort_handle());
    }
}
