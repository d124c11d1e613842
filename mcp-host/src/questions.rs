//! The server's questions (elicitation, sampling and roots), queued for the seat that answers each.
//!
//! `routing` puts a question in its queue, and [`Seat::next_question`](crate::Seat::next_question)
//! takes it out.

pub(crate) mod routing;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use mcp_protocol::{
    Application, Decider, Downgrade, Empty, Model, User,
    elicitation::{Elicit, ElicitResult},
    input::ListRootsResult,
    sampling::{CreateMessage, CreateMessageResult},
};
use parking_lot::Mutex;
use serde::Serialize;
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};

pub(crate) const MAX_OPEN_QUESTIONS: usize = 64;
/// How long a question may wait for its answer.
pub(crate) const ANSWER_TIMEOUT: Duration = Duration::from_secs(15 * 60);

/// A decider whom a server can put questions to.
pub trait Answers: Decider + HasQueue {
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

/// Whom a question is from.
#[derive(Debug)]
pub(crate) struct Asker {
    pub(crate) server_name: Option<Arc<str>>,
    /// The host itself asks, so as to sign in to that server.
    pub(crate) is_sign_in: bool,
}

/// A question that waits for its answer. Dropping it fails the request that caused it.
#[derive(Debug)]
pub struct Asked<D: Answers> {
    question: D::Question,
    asker: Asker,
    reply: oneshot::Sender<D::Answer>,
}

impl<D: Answers> Asked<D> {
    /// What the server asks.
    pub fn question(&self) -> &D::Question {
        &self.question
    }

    /// Which server asks, if it is one of [several](crate::Servers). The user must be told.
    pub fn server(&self) -> Option<&str> {
        self.asker.server_name.as_deref()
    }

    /// Whether nobody waits for the answer any more, so that it need not be shown.
    pub fn is_withdrawn(&self) -> bool {
        self.reply.is_closed()
    }

    /// Answers it. If the question was withdrawn meanwhile, the answer goes nowhere.
    pub fn answer(self, answer: D::Answer) {
        let _ = self.reply.send(answer);
    }
}

impl Asked<User> {
    /// Whether the host itself asks, for the user to sign in. A server cannot make this true.
    pub fn is_sign_in(&self) -> bool {
        self.asker.is_sign_in
    }

    /// What is wrong with `answer` by the form's schema, for the user to mend before it is sent.
    #[cfg(feature = "validation")]
    pub fn check(&self, answer: &ElicitResult) -> Result<(), String> {
        crate::validation::check_answer(&self.question, answer)
    }
}

/// A function that takes a seat's questions, in place of its queue.
pub(crate) type Handler<D> = Option<Arc<dyn Fn(Asked<D>) + Send + Sync>>;

/// The handler of each seat that has one.
#[derive(Clone, Default)]
#[allow(missing_debug_implementations)]
pub struct Handlers {
    user: Handler<User>,
    model: Handler<Model>,
    application: Handler<Application>,
}

/// The private half of [`Answers`], which seals it.
///
/// It and the queues are `pub` only because a public trait names them. The crate exports none.
pub trait HasQueue: Sized {
    /// The client capabilities that say that it answers.
    const CAPABILITIES: &'static [&'static [&'static str]];

    fn queue(queues: &Queues) -> &Queue<Self>
    where
        Self: Answers;

    fn handler(handlers: &mut Handlers) -> &mut Handler<Self>
    where
        Self: Answers;
}

impl HasQueue for User {
    const CAPABILITIES: &[&[&str]] = &[&["elicitation", "form"], &["elicitation", "url"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.user
    }

    fn handler(handlers: &mut Handlers) -> &mut Handler<Self> {
        &mut handlers.user
    }
}

impl HasQueue for Model {
    const CAPABILITIES: &[&[&str]] = &[&["sampling"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.model
    }

    fn handler(handlers: &mut Handlers) -> &mut Handler<Self> {
        &mut handlers.model
    }
}

impl HasQueue for Application {
    const CAPABILITIES: &[&[&str]] = &[&["roots"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.application
    }

    fn handler(handlers: &mut Handlers) -> &mut Handler<Self> {
        &mut handlers.application
    }
}

/// A queue for each seat.
#[derive(Default)]
#[allow(missing_debug_implementations)]
pub struct Queues {
    user: Queue<User>,
    model: Queue<Model>,
    application: Queue<Application>,
}

impl Queues {
    /// The same queues, but for the seats that have one of `handlers` in their place.
    pub(crate) fn with(&self, handlers: Handlers) -> Self {
        Self {
            user: self.user.with(handlers.user),
            model: self.model.with(handlers.model),
            application: self.application.with(handlers.application),
        }
    }

    pub(crate) fn close(&self) {
        self.user.close();
        self.model.close();
        self.application.close();
    }
}

/// The questions that wait for one seat.
#[allow(missing_debug_implementations)]
pub struct Queue<D: Answers> {
    channel: Arc<Channel<D>>,
    handler: Handler<D>,
}

struct Channel<D: Answers> {
    /// None once the connection has ended.
    sender: Mutex<Option<mpsc::Sender<Asked<D>>>>,
    receiver: tokio::sync::Mutex<mpsc::Receiver<Asked<D>>>,
    /// Whether anyone has ever come for a question.
    has_reader: AtomicBool,
}

/// Why a question has no answer.
pub(crate) enum NoAnswer {
    /// Nobody has ever come for a question of this seat.
    NoReader,
    /// It was dropped, or waited too long.
    NotGiven,
}

impl<D: Answers> Default for Queue<D> {
    fn default() -> Self {
        let (sender, receiver) = mpsc::channel(MAX_OPEN_QUESTIONS);
        let channel = Channel {
            sender: Mutex::new(Some(sender)),
            receiver: tokio::sync::Mutex::new(receiver),
            has_reader: AtomicBool::new(false),
        };
        Self { channel: Arc::new(channel), handler: None }
    }
}

impl<D: Answers> Queue<D> {
    fn with(&self, handler: Handler<D>) -> Self {
        Self { channel: Arc::clone(&self.channel), handler }
    }

    /// Asks a question, and waits for the answer.
    ///
    /// A person may take long. But a queue that nobody has read by `reader_timeout` shows a mistake
    /// in the host, so that is reported without the long wait.
    pub(crate) async fn ask(
        &self,
        question: D::Question,
        asker: Asker,
        reader_timeout: Duration,
    ) -> Result<D::Answer, NoAnswer> {
        let (reply, answer) = oneshot::channel();
        let answered = async {
            self.deliver(Asked { question, asker, reply }).await;
            answer.await
        };
        let has_no_reader = async {
            sleep(reader_timeout).await;
            self.handler.is_none() && !self.channel.has_reader.load(Ordering::Relaxed)
        };
        tokio::select! {
            answered = timeout(ANSWER_TIMEOUT, answered) => match answered {
                Ok(Ok(answer)) => Ok(answer),
                Ok(Err(_)) | Err(_) => Err(NoAnswer::NotGiven),
            },
            true = has_no_reader => Err(NoAnswer::NoReader),
        }
    }

    /// If the queue is closed, the question is dropped.
    async fn deliver(&self, asked: Asked<D>) {
        let sender = self.channel.sender.lock().clone();
        if let Some(handler) = &self.handler {
            handler(asked);
        } else if let Some(sender) = sender {
            let _ = sender.send(asked).await;
        }
    }

    /// The next question that has not been withdrawn.
    pub(crate) async fn next(&self) -> Option<Asked<D>> {
        self.channel.has_reader.store(true, Ordering::Relaxed);
        let mut receiver = self.channel.receiver.lock().await;
        loop {
            let asked = receiver.recv().await?;
            if !asked.is_withdrawn() {
                return Some(asked);
            }
        }
    }

    fn close(&self) {
        *self.channel.sender.lock() = None;
    }
}
