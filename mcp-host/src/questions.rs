//! The server's questions, each in a queue for the seat that can answer it.

mod routing;

use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    time::Duration,
};

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, Model, User,
    elicitation::{Elicit, ElicitResult},
    input::ListRootsResult,
    jsonrpc::RequestId,
    sampling::{CreateMessage, CreateMessageResult},
};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{
    sync::{mpsc, oneshot},
    task::AbortHandle,
};

use self::sealed::Queue;
use crate::Seat;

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
