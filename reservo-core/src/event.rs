//! The history of bookings: an event for each change, and a reader's position among the events.

use std::fmt;

use jiff::Timestamp;

use crate::{Interval, Money};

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

/// How far a reader of [news](crate::Desk::news) has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Bookmark {
    pub(crate) since: Timestamp,
    pub(crate) last_event: Option<i64>,
    pub(crate) access_stamp: Option<String>,
}

impl Bookmark {
    /// Just before `since`.
    pub fn at(since: Timestamp) -> Self {
        Self { since, last_event: None, access_stamp: None }
    }
}

/// A room's time whose booking was made, changed or cancelled.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The booking.
    pub booking_id: String,
    /// Whose it is.
    pub member: String,
    /// The room.
    pub room: String,
    /// The time, with the buffer around it.
    pub time: Interval,
    /// Whether the room was taken or freed. If not, nothing has changed that other members can see.
    pub is_public: bool,
}
