//! A booking, as it is stored.

use std::fmt;

use jiff::Timestamp;

use crate::{Error, Interval, Money, Terms, error::Said};

const MOST_TITLE_CHARS: usize = 200;

/// A room, taken for a time.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Booking {
    /// Random, so that it says nothing of other bookings.
    pub id: String,
    /// Whose it is.
    pub member: String,
    /// The room's name when it was booked.
    pub room: String,
    /// When.
    pub time: Interval,
    /// What for. It may be empty.
    pub title: String,
    /// What it costs, fixed when it was made.
    pub price: Money,
    /// Its cancellation terms, fixed when it was made.
    pub terms: Terms,
    /// The start that notice counts from: its own, unless it was moved when cancelling already cost something.
    pub notice_from: Timestamp,
    /// The series that it is part of.
    pub series: Option<String>,
    /// How often it was changed or cancelled.
    pub revision: i64,
    /// Set once it is cancelled.
    pub cancellation: Option<Cancellation>,
}

/// Whether a booking stands. It is shown in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It holds its room.
    Confirmed,
    /// It no longer does.
    Cancelled,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Confirmed => "confirmed",
            Self::Cancelled => "cancelled",
        })
    }
}

/// How a booking was cancelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cancellation {
    /// When.
    pub at: Timestamp,
    /// What came back. The rest of the price is the fee.
    pub refund: Money,
}

impl Booking {
    /// The last moment at which cancelling costs nothing, if the terms have one.
    pub fn free_cancellation_until(&self) -> Option<Timestamp> {
        self.terms.free_until(self.notice_from)
    }

    /// Whether it stands.
    pub fn status(&self) -> Status {
        if self.cancellation.is_some() { Status::Cancelled } else { Status::Confirmed }
    }

    /// What the member owes for it: its price, or once it is cancelled, its fee.
    pub fn owed(&self) -> Money {
        self.cancellation.map_or(self.price, |cancellation| self.price.minus(cancellation.refund))
    }

    /// What was refunded, or what would be if it were cancelled at `now`.
    pub(crate) fn refund(&self, now: Timestamp) -> Money {
        let due = || self.price.times(self.terms.refund_percent(self.notice_from, now), 100);
        self.cancellation.map_or_else(due, |cancellation| cancellation.refund)
    }
}

pub(crate) fn check_title(title: &str) -> Result<String, Error> {
    let title = title.trim();
    if title.chars().count() > MOST_TITLE_CHARS {
        return Err(Error::invalid(format!(
            "`title` is longer than the limit of {MOST_TITLE_CHARS} characters."
        )));
    }
    if title.contains(|c: char| c.is_control() && !"\t\r\n".contains(c)) {
        return Err(Error::invalid(format!(
            "`title` {} holds a control character. Use plain text.",
            Said(title)
        )));
    }
    Ok(title.to_owned())
}
