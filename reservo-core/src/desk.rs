//! What a member can do. Each file here is one of those things, with its rules.

mod book;
mod cancel;
mod free;
mod list;
mod rules;

use jiff::Timestamp;

pub use self::{
    book::{Booked, BookingRequest},
    cancel::{CancelRequest, Cancelled},
    list::{ListRequest, Page},
};
use crate::{Booking, Error, ErrorKind, Member, Store, Venue, error::Said, store::Ledger};

/// One member at the venue's desk, at one moment. Its methods block on the database.
#[derive(Debug)]
pub struct Desk<'a> {
    venue: &'a Venue,
    store: &'a Store,
    member: Member,
    now: Timestamp,
}

impl<'a> Desk<'a> {
    /// The desk as whoever runs the program sees it at `now`.
    pub fn new(venue: &'a Venue, store: &'a Store, now: Timestamp) -> Self {
        Self { venue, store, member: Member::local(venue), now }
    }

    /// To a member, someone else's booking looks like one that does not exist.
    fn own_booking(&self, ledger: &mut Ledger<'_>, id: &str) -> Result<Booking, Error> {
        let id = id.trim().to_ascii_lowercase();
        let is_id = id.len() < 40 && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let booking = if is_id { ledger.booking(&id)? } else { None };
        booking.filter(|it| self.member.operator || it.member == self.member.email).ok_or_else(
            || {
                Error::new(
                    ErrorKind::NotFound,
                    format!(
                        "You have no booking {}. List your bookings to find its id.",
                        Said(&id)
                    ),
                )
            },
        )
    }
}
