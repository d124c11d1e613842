//! Who did what to which booking, and when.

use std::fmt;

use jiff::Timestamp;

use super::Desk;
use crate::{Booking, Error, Interval, Money};

/// One booking, change or cancellation, with the booking as it was afterwards.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub at: Timestamp,
    /// Who did it: the booking's member, or an operator.
    pub actor: String,
    /// What they did.
    pub action: Action,
    /// The room.
    pub room: String,
    /// The time.
    pub time: Interval,
    /// The price.
    pub price: Money,
}

/// What was done to a booking. It is shown, and stored, in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// It was made.
    Booked,
    /// Its room, time or title was changed.
    Changed,
    /// It was cancelled.
    Cancelled,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Booked => "booked",
            Self::Changed => "changed",
            Self::Cancelled => "cancelled",
        })
    }
}

impl Desk<'_> {
    /// One of the member's bookings.
    pub fn booking(&self, id: &str) -> Result<Booking, Error> {
        self.store.read(|tx| self.own_booking(tx, id))
    }

    /// A booking, and all that happened to it, earliest first.
    pub fn history(&self, id: &str) -> Result<(Booking, Vec<Event>), Error> {
        self.store.read(|tx| {
            let booking = self.own_booking(tx, id)?;
            tx.events_of(&booking).map(|events| (booking, events))
        })
    }
}
