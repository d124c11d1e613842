//! What changes under a running server, and telling its clients.

mod database;
mod venue;

pub(crate) use self::{
    database::{follow_always, follow_for_subscribers},
    venue::follow_venue,
};
