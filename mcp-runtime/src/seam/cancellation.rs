//! Letting work on another thread see that it is no longer wanted.

use std::sync::{Arc, Weak};

use super::RequestHandle;

/// Tells whether anyone still waits for a request's result. Get it from [`Context::cancellation`](crate::Context::cancellation).
///
/// A handler's future is simply dropped when its request is cancelled. A thread cannot be, so it must look.
#[derive(Debug, Clone)]
pub struct Cancellation {
    request: Weak<dyn RequestHandle>,
}

impl Cancellation {
    pub(super) fn new(request: &Arc<dyn RequestHandle>) -> Self {
        Self { request: Arc::downgrade(request) }
    }

    /// True once the client has cancelled the request or has gone, and once it was answered, as after a timeout.
    pub fn is_cancelled(&self) -> bool {
        self.request.upgrade().is_none_or(|request| request.is_over())
    }
}
