//! Code that runs around every request.
//!
//! Middleware wraps each run of a handler. A handler that asks runs several times, and the wait for an
//! answer lies between the runs, in both eras.

mod chain;
mod detached;
mod request_log;
mod timeout;

pub(crate) use chain::{Chain, ProgressSink};
pub use chain::{Middleware, Next, Request};
pub use detached::Detached;
pub use request_log::{RequestLog, outcome_name};
pub use timeout::Timeout;
