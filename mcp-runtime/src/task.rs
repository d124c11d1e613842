//! Running a future in place, and containing its panics.

use std::{
    any::Any,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::Pin,
    task::{self, Poll, Waker},
};

use crate::Error;

pub(crate) type BoxFuture<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Runs an author's code. A panic in it fails one request.
pub(crate) fn contain<T>(code: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(code)).unwrap_or_else(|panic| Err(panicked(&*panic)))
}

fn panicked(panic: &dyn Any) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
    Error::internal(format_args!("a handler panicked: {}", text.unwrap_or("no message")))
}

/// An author's future. A panic in it fails one request.
pub(crate) struct Contained<T>(pub(crate) BoxFuture<Result<T, Error>>);

impl<T> Contained<T> {
    /// Polls once, here and now. Most handlers finish at that, and never cost a task.
    ///
    /// The waker does nothing, so a pending future must be polled again, as spawning it does.
    pub(crate) fn poll_inline(&mut self) -> Poll<Result<T, Error>> {
        Pin::new(self).poll(&mut task::Context::from_waker(Waker::noop()))
    }
}

impl<T> Future for Contained<T> {
    type Output = Result<T, Error>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut task::Context<'_>) -> Poll<Self::Output> {
        contain(|| Ok(self.0.as_mut().poll(cx))).unwrap_or_else(|error| Poll::Ready(Err(error)))
    }
}
