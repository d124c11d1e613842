//! Change notifications, for both eras.
//!
//! Whoever changes something calls [`Topic::notify`]. That only marks each subscriber's mailbox, where
//! repeats merge, so it never waits and a slow subscriber costs a bounded amount of memory.

mod methods;
mod subscription;
mod topic;

pub(crate) use methods::routes;
pub(crate) use subscription::Subscription;
pub(crate) use topic::MountedTopic;
pub use topic::Topic;
