#![doc = include_str!("../README.md")]

mod access;
mod advice;
mod booking;
mod desk;
mod error;
mod invisible;
mod member;
mod money;
mod name;
mod random;
mod report;
mod roster;
mod store;
mod terms;
mod time;
mod venue;

pub use access::{Token, TokenDetails};
pub use advice::Advice;
pub use booking::{Booking, Cancellation, Status};
pub use desk::{
    Action, Booked, BookingRequest, Bookmark, Busy, CancelRequest, Cancelled, ChangeRequest,
    Changed, Desk, Event, Found, ListRequest, News, Offer, Page, Repeat, RoomDay, Search, Skipped,
    Touch,
};
pub use error::{Error, ErrorKind};
pub use invisible::escape_invisible;
pub use member::Member;
pub use money::{Currency, Money};
pub use report::{Account, Format, Occupancy, Statement};
pub use roster::{Columns, Imported, MemberDetails};
pub use store::{Copied, Follower, Restored, Store};
pub use terms::{Step, Terms};
pub use time::{Clock, Interval};
pub use venue::{Closure, Room, Tier, Venue, VenueError};
