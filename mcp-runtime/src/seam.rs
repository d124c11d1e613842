//! The seam: the interface between the runtime and a primitive.
//!
//! Tools, resources and prompts are built on this and nothing more, so a fourth primitive can do all that
//! they do. It knows nothing of how requests arrive or are dispatched.

mod cancellation;
mod catalog;
mod completion;
mod context;
mod cursor;
mod handle;
mod lists;
mod logging;
mod mailbox;
mod mount;
mod page;
mod payload_topic;
mod reply;
mod reporter;
mod route;
mod topic;

pub use cancellation::Cancellation;
pub use catalog::Catalog;
pub use context::Context;
pub(crate) use handle::RequestHandle;
pub use lists::Lists;
pub use logging::Logging;
pub(crate) use mailbox::{Mailbox, Notice};
pub(crate) use mount::{HeldBack, Mounted, Wrapper};
pub use mount::{Mount, Primitive};
pub use page::Listed;
pub use payload_topic::PayloadTopic;
pub use reply::Reply;
pub use reporter::Reporter;
pub use route::{Mirrored, Route, Work};
pub(crate) use route::{RouteHandler, RouteSettings};
pub(crate) use topic::MountedTopic;
pub use topic::Topic;
