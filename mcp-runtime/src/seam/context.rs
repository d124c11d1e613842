//! What a handler is given beside its arguments.

use std::{fmt, sync::Arc, task::Poll};

use serde_json::Value;
use tracing::Instrument;

use super::{Cancellation, Reporter, RequestHandle};
use crate::{
    Caller, Error, Limits,
    ask::{Answer, Form, Question},
    panic::CatchPanic,
};

/// One run of a handler: who is calling, and how to reach them.
///
/// A handler that [asks](Self::ask) runs again from the top once the answer is there, so it must ask first
/// and act after. [`act`](Self::act) takes the context away, which makes the other order a compile error.
pub struct Context {
    request: Arc<dyn RequestHandle>,
}

impl Context {
    pub(crate) fn new(request: Arc<dyn RequestHandle>) -> Self {
        Self { request }
    }

    pub(super) fn limits(&self) -> &Limits {
        self.request.limits()
    }

    /// Who is calling.
    pub fn caller(&self) -> &Caller {
        self.request.caller()
    }

    /// A key of the request's `_meta` that the protocol itself does not use.
    pub fn meta(&self, key: &str) -> Option<&Value> {
        self.request.meta(key)
    }

    /// The head of the HTTP request that this one came in: its headers, and the extensions that a layer in front has
    /// put in. None on any other transport.
    ///
    /// The `Authorization` header is for this server alone. The spec forbids passing it on.
    #[cfg(feature = "http")]
    pub fn http_request(&self) -> Option<&http::request::Parts> {
        self.request.transport_data()?.downcast_ref()
    }

    /// A handle by which [offloaded](Self::offload) work can see that its result is no longer wanted.
    pub fn cancellation(&self) -> Cancellation {
        Cancellation::new(&self.request)
    }

    /// A handle for progress and log messages. It can go along into [`act`](Self::act).
    pub fn reporter(&self) -> Reporter {
        Reporter::new(&self.request)
    }

    /// The answer to `question`, if the client has given one; `key` names the question in this request.
    ///
    /// If it has not, this returns [`InputRequired`](crate::ErrorKind::InputRequired). Pass that on with
    /// `?`: the client is asked, and the handler runs again. To put several questions in one round, ask
    /// them all before the first `?`. An answer counts only for the very question that it was given to.
    ///
    /// A question that is open when the handler returns is asked, whatever the handler returns. Its text must be
    /// the same on each run, so leave the time of day and random ids out of it.
    ///
    /// A client that cannot be asked gives [`CannotAsk`](crate::ErrorKind::CannotAsk).
    pub fn ask<Q: Question>(&self, key: &str, question: Q) -> Result<Q::Answer, Error> {
        let in_advance = question.is_answerable_in_advance();
        let answer = self.request.answer(key, question.request()?, in_advance)?;
        question.read(&answer).map_err(|why| {
            Error::invalid_params(format!("The answer to `{key}` does not fit its question. {why}"))
        })
    }

    /// [Asks](Self::ask) the user a yes or no, and fails on anything but a yes.
    pub fn confirm(&self, key: &str, message: impl Into<String>) -> Result<(), Error> {
        match self.ask(key, Form::confirm(message))? {
            Answer::Accepted(_) => Ok(()),
            Answer::Declined | Answer::Cancelled => Err(Error::failed(
                "The user did not agree, or their host did not show them the question. \
                 Nothing was done.",
            )),
        }
    }

    /// Does the part of the work that changes something.
    ///
    /// Once begun, `action` runs to its end, though the request be cancelled or the client gone, and a
    /// closing server waits for it. It does not begin while a question is open, or once the request is cancelled.
    ///
    /// ```compile_fail,E0382
    /// # use mcp_runtime::{Context, Error};
    /// async fn handler(cx: Context) -> Result<(), Error> {
    ///     cx.act(async { Ok(()) }).await?;
    ///     cx.confirm("sure", "Was that all right?")?; // too late: `cx` is gone
    ///     Ok(())
    /// }
    /// ```
    pub async fn act<T: Send + 'static>(
        self,
        action: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Error> {
        self.request.ensure_may_act()?;
        let mut action = CatchPanic::new(Box::pin(action));
        if let Poll::Ready(outcome) = action.poll_once() {
            return outcome;
        }
        let tasks = self.request.tasks().clone();
        let finish = async move {
            // The request counts among those in flight for as long as its action lasts.
            let _in_flight = self.request;
            action.await
        };
        tasks.spawn(finish.in_current_span()).await.map_err(Error::internal)?
    }

    /// Like [`act`](Self::act), on another thread: for an action that blocks, such as a write to a file.
    pub async fn act_blocking<T: Send + 'static>(
        self,
        action: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let cx = Self::new(Arc::clone(&self.request));
        self.act(async move { cx.offload(action).await? }).await
    }

    /// Runs `work` on another thread.
    ///
    /// A handler starts on the task that reads the connection, which is what makes short ones cheap. One
    /// that computes for long, or blocks, would keep that task from reading; this is its way out.
    pub async fn offload<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let request = Arc::clone(&self.request);
        let span = tracing::Span::current();
        let thread = self.request.tasks().spawn_blocking(move || {
            let _in_flight = request;
            span.in_scope(work)
        });
        thread.await.map_err(Error::internal)
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("caller", self.caller()).finish_non_exhaustive()
    }
}
