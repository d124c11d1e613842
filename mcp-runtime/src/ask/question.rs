//! The kinds of question, and how each reads its answer.

use mcp_protocol::{
    Empty, JsonObject,
    elicitation::{Action, Elicit, ElicitResult},
    input::{InputRequest, ListRootsResult, Root},
    sampling::{CreateMessage, CreateMessageResult},
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, error::serde_reason};

/// Something to [ask](crate::Context::ask): a [`Form`](super::Form), an [`OpenUrl`], a [`CreateMessage`] or
/// [`Roots`]. The spec allows no others.
pub trait Question: sealed::Question<Read = Self::Answer> {
    /// What the handler gets.
    type Answer;
}

impl<Q: sealed::Question> Question for Q {
    type Answer = Q::Read;
}

pub(crate) mod sealed {
    use super::{Error, InputRequest, Value};

    pub trait Question {
        type Read;

        fn request(&self) -> Result<InputRequest, Error>;

        /// The error says why the answer does not fit.
        fn read(&self, answer: &Value) -> Result<Self::Read, String>;

        fn is_answerable_in_advance(&self) -> bool {
            false
        }
    }
}

/// What the user did with a question.
///
/// A no is an answer and not an error, so `?` does not stop at it. Leaving one unread is a warning:
///
/// ```compile_fail
/// #![deny(unused_must_use)]
/// # use mcp_runtime::{Context, Error, ask::Form};
/// fn handler(cx: Context) -> Result<(), Error> {
///     cx.ask("sure", Form::confirm("Delete everything?"))?;
///     Ok(())
/// }
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use = "the user may have said no: match on the answer, or use `Context::confirm`"]
pub enum Answer<T> {
    /// Said yes, and filled in this.
    Accepted(T),
    /// Said no.
    Declined,
    /// Dismissed it without choosing.
    Cancelled,
}

/// Asks the user to open a page, for what must not pass through the client: a password, a payment.
///
/// [`Answer::Accepted`] means that the user agreed to open it, not that they have finished there. Check that
/// yourself, and check that whoever arrives at the page is the caller.
#[derive(Debug, Clone)]
pub struct OpenUrl(Elicit);

impl OpenUrl {
    /// Asks the user to open `url`; `message` says why.
    pub fn new(message: impl Into<String>, url: impl Into<String>) -> Self {
        Self(Elicit::url(message, url))
    }
}

/// Asks the application which folders the server may work in.
#[derive(Debug, Clone, Copy)]
pub struct Roots;

impl sealed::Question for OpenUrl {
    type Read = Answer<()>;

    fn request(&self) -> Result<InputRequest, Error> {
        Ok(InputRequest::Elicit(self.0.clone()))
    }

    fn read(&self, answer: &Value) -> Result<Answer<()>, String> {
        user_answer(answer, |_| Ok(Answer::Accepted(())))
    }
}

impl sealed::Question for Roots {
    type Read = Vec<Root>;

    fn request(&self) -> Result<InputRequest, Error> {
        Ok(InputRequest::ListRoots(Some(Empty {})))
    }

    fn read(&self, answer: &Value) -> Result<Vec<Root>, String> {
        decode::<ListRootsResult>(answer).map(|result| result.roots)
    }
}

impl sealed::Question for CreateMessage {
    type Read = CreateMessageResult;

    fn request(&self) -> Result<InputRequest, Error> {
        Ok(InputRequest::Sample(Box::new(self.clone())))
    }

    fn read(&self, answer: &Value) -> Result<CreateMessageResult, String> {
        decode(answer)
    }
}

fn decode<T: DeserializeOwned>(answer: &Value) -> Result<T, String> {
    T::deserialize(answer).map_err(|error| serde_reason(&error))
}

/// Reads an elicitation's result; `accepted` reads its content.
pub(super) fn user_answer<T>(
    answer: &Value,
    accepted: impl FnOnce(JsonObject) -> Result<Answer<T>, String>,
) -> Result<Answer<T>, String> {
    let answer: ElicitResult = decode(answer)?;
    match answer.action {
        Action::Accept => accepted(answer.content.unwrap_or_default()),
        Action::Decline => Ok(Answer::Declined),
        Action::Cancel => Ok(Answer::Cancelled),
    }
}
