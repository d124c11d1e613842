//! The server's questions (elicitation, sampling and roots), queued for the seat that answers each.
//!
//! `routing` puts a question in its queue, and [`Seat::next_question`](crate::Seat::next_question)
//! takes it out.

pub(crate) mod routing;

use std::{
    sync::atomic::{AtomicBool, Ordering},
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
use tokio::sync::{mpsc, oneshot};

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

/// The private half of [`Answers`], which seals it.
///
/// It and the queues are `pub` only because a public trait names them. The crate exports none.
pub trait HasQueue: Sized {
    /// The client capabilities that say that it answers.
    const CAPABILITIES: &'static [&'static [&'static str]];

    fn queue(queues: &Queues) -> &Queue<Self>
    where
        Self: Answers;
}

impl HasQueue for User {
    const CAPABILITIES: &[&[&str]] = &[&["elicitation", "form"], &["elicitation", "url"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.user
    }
}

impl HasQueue for Model {
    const CAPABILITIES: &[&[&str]] = &[&["sampling"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.model
    }
}

impl HasQueue for Application {
    const CAPABILITIES: &[&[&str]] = &[&["roots"]];

    fn queue(queues: &Queues) -> &Queue<Self> {
        &queues.application
    }
}

/// A queue for each seat.
#[allow(missing_debug_implementations)]
pub struct Queues {
    user: Queue<User>,
    model: Queue<Model>,
    application: Queue<Application>,
}

impl Queues {
    pub(crate) fn new() -> Self {
        Self { user: Queue::new(), model: Queue::new(), application: Queue::new() }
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
    /// None once the connection has ended.
    sender: Mutex<Option<mpsc::Sender<Asked<D>>>>,
    receiver: tokio::sync::Mutex<mpsc::Receiver<Asked<D>>>,
    /// Whether anyone has ever come for a question.
    has_reader: AtomicBool,
}

impl<D: Answers> Queue<D> {
    fn new() -> Self {
        let (sender, receiver) = mpsc::channel(MAX_OPEN_QUESTIONS);
        Self {
            sender: Mutex::new(Some(sender)),
            receiver: tokio::sync::Mutex::new(receiver),
            has_reader: AtomicBool::new(false),
        }
    }

    /// Queues a question and waits for its answer. None if it is dropped, or the queue is closed.
    async fn ask(&self, question: D::Question) -> Option<D::Answer> {
        let sender = self.sender.lock().clone()?;
        let (reply, answer) = oneshot::channel();
        sender.send(Asked { question, reply }).await.ok()?;
        answer.await.ok()
    }

    /// The next question that has not been withdrawn.
    pub(crate) async fn next(&self) -> Option<Asked<D>> {
        self.has_reader.store(true, Ordering::Relaxed);
        let mut receiver = self.receiver.lock().await;
        loop {
            let asked = receiver.recv().await?;
            if !asked.reply.is_closed() {
                return Some(asked);
            }
        }
    }

    fn has_reader(&self) -> bool {
        self.has_reader.load(Ordering::Relaxed)
    }

    fn close(&self) {
        *self.sender.lock() = None;
    }
}
