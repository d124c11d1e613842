//! Keeping track of a request's questions to its client, the same in both eras.
//!
//! [`crate::ask`] has the questions as a handler sees them. Sending them is up to dispatch.

mod capability;
mod record;
mod request_state;

pub(crate) use capability::ensure_can_ask;
pub(crate) use record::{OpenQuestion, Record, fingerprint};
pub(crate) use request_state::{RequestState, StateKey};
