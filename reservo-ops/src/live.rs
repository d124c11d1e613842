//! Live reload: following the venue file and the database under a running server.

mod database;
mod venue;

pub(crate) use self::{database::DatabaseFollower, venue::VenueFollower};
