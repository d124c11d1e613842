#![doc = include_str!("../README.md")]

mod booking;
mod desk;
mod error;
mod member;
mod money;
mod name;
mod report;
mod roster;
mod store;
mod terms;
mod time;
mod venue;

pub use booking::{Booking, Cancellation};
pub use desk::{
    Booked, BookingRequest, Bookmark, CancelRequest, Cancelled, ChangeRequest, Changed, Desk,
    Event, Found, ListRequest, News, Offer, Page, Repeat, RoomDay, Search,
};
pub use error::{Error, ErrorKind};
pub use member::Member;
pub use money::{Currency, Money};
pub use report::{Account, Format, Occupancy, Statement};
pub use roster::{Imported, MemberDetails};
pub use store::Store;
pub use terms::{Step, Terms};
pub use time::{Clock, Interval};
pub use venue::{Closure, Room, Tier, Venue, VenueError};
