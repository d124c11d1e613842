//! Days on which the venue, or some of its rooms, are closed.

use std::fmt;

use jiff::civil::Date;

use crate::{Clock, Interval};

/// Whole local days on which some rooms, or all, are closed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closure {
    /// The first day.
    pub from: Date,
    /// The last day.
    pub to: Date,
    /// The rooms. If it is empty, the whole venue.
    pub rooms: Vec<String>,
    /// Why. It may be empty.
    pub reason: String,
}

impl Closure {
    pub(super) fn applies_to(&self, room: &str) -> bool {
        self.rooms.is_empty() || self.rooms.iter().any(|name| name == room)
    }

    /// From the start of its first day to the end of its last.
    pub(super) fn interval(&self, clock: &Clock) -> Interval {
        Interval { start: clock.day(self.from).start, end: clock.day(self.to).end }
    }
}

impl fmt::Display for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rooms.as_slice() {
            [] => write!(f, "The venue is closed")?,
            [room] => write!(f, "{room} is closed")?,
            rooms => write!(f, "{} are closed", rooms.join(", "))?,
        }
        if self.from == self.to {
            write!(f, " on {}", self.from)?;
        } else {
            write!(f, " from {} to {}", self.from, self.to)?;
        }
        if !self.reason.is_empty() {
            write!(f, " ({})", self.reason)?;
        }
        write!(f, ".")
    }
}
