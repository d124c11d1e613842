//! What a handler's [`Context`](crate::Context) needs of its request. Dispatch implements it.

use std::any::Any;

use mcp_protocol::{input::InputRequest, reporting::LogLevel};
use serde_json::Value;
use tokio_util::task::TaskTracker;

use crate::{Caller, Error, Limits};

/// A request that is being served. It counts among those in flight until its last handle is dropped.
pub(crate) trait RequestHandle: Send + Sync {
    fn caller(&self) -> &Caller;

    /// A key of its `_meta` that the protocol itself does not use.
    fn meta(&self, key: &str) -> Option<&Value>;

    fn limits(&self) -> &Limits;

    /// The client's answer to `question`. If there is none yet, the question is now open, and this is an error.
    fn answer(
        &self,
        key: &str,
        question: InputRequest,
        answerable_in_advance: bool,
    ) -> Result<Value, Error>;

    /// Fails while a question is open, and once the request is cancelled.
    fn ensure_may_act(&self) -> Result<(), Error>;

    /// Whether it was answered or cancelled.
    fn is_over(&self) -> bool;

    /// What the transport knows of it, such as the head of an HTTP request.
    #[cfg_attr(not(feature = "http"), allow(dead_code))]
    fn transport_data(&self) -> Option<&(dyn Any + Send + Sync)>;

    /// The tasks that a closing server waits for.
    fn tasks(&self) -> &TaskTracker;

    fn report_progress(&self, done: f64, total: Option<f64>, message: Option<&str>);

    fn log(&self, level: LogLevel, data: Value);
}
