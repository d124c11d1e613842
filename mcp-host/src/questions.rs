//! The server's questions, each routed to the seat that can answer it.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use mcp_protocol::{
    Application, Decider, Empty, Feature, Method, Model, User,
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

/// A decider whom a server can put questions to.
pub trait Answers: Decider + sealed::HasQueue {
    /// What it is asked.
    type Question: Send;
    /// What it answers.
    type Answer: Serialize + Send;
    /// The client capabilities that say so.
    const CAPABILITIES: &'static [&'static [&'static str]];
}

impl Answers for User {
    type Question = Elicit;
    type Answer = ElicitResult;
    const CAPABILITIES: &[&[&str]] = &[&["elicitation", "form"], &["elicitation", "url"]];
}

impl Answers for Model {
    type Question = CreateMessage;
    type Answer = CreateMessageResult;
    const CAPABILITIES: &[&[&str]] = &[&["sampling"]];
}

impl Answers for Application {
    type Question = Empty;
    type Answer = ListRootsResult;
    const CAPABILITIES: &[&[&str]] = &[&["roots"]];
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
        let mut receiver = D::queue(&self.connection.questions).receiver.lock().await;
        loop {
            let asked = receiver.recv().await?;
            if !asked.reply.is_closed() {
                return Some(asked);
            }
        }
    }
}

mod sealed {
    use super::{Answers, Application, Asked, Model, Mutex, Questions, User, mpsc};

    #[allow(missing_debug_implementations)]
    pub struct Queue<D: Answers> {
        pub(super) sender: Mutex<Option<mpsc::Sender<Asked<D>>>>,
        pub(super) receiver: tokio::sync::Mutex<mpsc::Receiver<Asked<D>>>,
    }

    pub trait HasQueue: Sized {
        fn queue(questions: &Questions) -> &Queue<Self>
        where
            Self: Answers;
    }

    impl HasQueue for User {
        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.user
        }
    }

    impl HasQueue for Model {
        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.model
        }
    }

    impl HasQueue for Application {
        fn queue(questions: &Questions) -> &Queue<Self> {
            &questions.application
        }
    }
}

impl<D: Answers> Queue<D> {
    fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MOST_OPEN);
        Self { sender: Mutex::new(Some(sender)), receiver: receiver.into() }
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
    pub(crate) async fn ask(&self, question: InputRequest) -> Result<Value, String> {
        match question {
            InputRequest::Elicit(question) => self.put_to::<User>(question).await,
            InputRequest::Sample(question)
                if question.tools.is_some() || question.tool_choice.is_some() =>
            {
                Err("this host does not sample with tools".to_owned())
            }
            InputRequest::Sample(question) => self.put_to::<Model>(*question).await,
            InputRequest::ListRoots(_) => self.put_to::<Application>(Empty {}).await,
            _ => Err("it is of an unknown kind".to_owned()),
        }
    }

    async fn put_to<D: Answers>(&self, question: D::Question) -> Result<Value, String> {
        if !D::CAPABILITIES.iter().all(|path| self.options.capabilities.has(path)) {
            return Err(format!("the {}'s seat takes none", D::NAME));
        }
        let (reply, answer) = oneshot::channel();
        let sender = D::queue(&self.questions).sender.lock().clone();
        if let Some(sender) = sender {
            // If this fails, `reply` is dropped, which says the same.
            let _ = sender.send(Asked { question, reply }).await;
        }
        answer
            .await
            .map(|answer| json!(answer))
            .map_err(|_| format!("the {} gave no answer", D::NAME))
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
        let (connection, id) = (Arc::clone(self), request.id.clone());
        let task = tokio::spawn(async move {
            let outcome = match question {
                _ if is_ping => Ok(json!({})),
                Ok(question) => {
                    let answer = connection.ask(question).await;
                    connection.questions.served.fetch_add(1, Ordering::Relaxed);
                    answer.map_err(|why| ErrorObject::new(code::INTERNAL_ERROR, why))
                }
                Err(error) => Err(ErrorObject::new(code::METHOD_NOT_FOUND, error.to_string())),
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
