#![doc = include_str!("../README.md")]

mod booking;
mod desk;
mod error;
mod member;
mod money;
mod name;
mod store;
mod terms;
mod time;
mod venue;

pub use booking::{Booking, Cancellation};
pub use desk::{Booked, BookingRequest, CancelRequest, Cancelled, Desk, ListRequest, Page};
pub use error::{Error, ErrorKind};
pub use member::Member;
pub use money::{Currency, Money};
pub use store::Store;
pub use terms::{Step, Terms};
pub use time::{Clock, Interval};
pub use venue::{Room, Tier, Venue};
