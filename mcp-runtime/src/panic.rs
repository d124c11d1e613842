//! Catching panics, so that one in an author's code fails one request and not the server.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    task::{self, Poll, Waker},
};

use crate::Error;

pub(crate) type BoxFuture<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Runs `code`, and turns its panic into an internal error.
pub(crate) fn catch_panic<T>(code: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    match catch_unwind(AssertUnwindSafe(code)) {
        Ok(outcome) => outcome,
        Err(panic) => {
            Err(Error::internal(format_args!("a handler panicked: {}", message(&*panic))))
        }
    }
}

fn message(panic: &dyn Any) -> &str {
    if let Some(text) = panic.downcast_ref::<String>() {
        return text;
    }
    panic.downcast_ref::<&str>().copied().unwrap_or("no message")
}

/// The same for a future.
pub(crate) struct CatchPanic<T> {
    future: BoxFuture<Result<T, Error>>,
}

impl<T> CatchPanic<T> {
    pub(crate) fn new(future: BoxFuture<Result<T, Error>>) -> Self {
        Self { future }
    }

    /// Polls once, here and now. Most handlers finish at that, and never cost a task.
    ///
    /// The waker does nothing, so a pending future must be polled again, as spawning it does.
    pub(crate) fn poll_once(&mut self) -> Poll<Result<T, Error>> {
        Pin::new(self).poll(&mut task::Context::from_waker(Waker::noop()))
    }
}

impl<T> Future for CatchPanic<T> {
    type Output = Result<T, Error>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Self::Output> {
        match catch_panic(|| Ok(self.future.as_mut().poll(cx))) {
            Ok(progress) => progress,
            Err(error) => Poll::Ready(Err(error)),
        }
    }
}
