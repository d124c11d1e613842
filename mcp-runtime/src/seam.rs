//! The seam between the runtime and a primitive.
//!
//! Tools, resources and prompts are built on this and nothing more, so a fourth primitive can do all that
//! they do.

mod catalog;
mod cursor;
mod mount;
mod reply;
mod route;

pub use catalog::{Catalog, Listed};
pub use mount::{BuildError, Mount, Primitive};
pub(crate) use mount::{Completer, Routes};
pub use reply::Reply;
pub(crate) use route::Era;
pub use route::{Mirrored, Route, Work};
