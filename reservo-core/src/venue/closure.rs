//! Days on which the venue, or some of its rooms, are closed.

use std::fmt;

use jiff::civil::Date;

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

impl fmt::Display for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what =
            if self.rooms.is_empty() { "The venue".to_owned() } else { self.rooms.join(", ") };
        let when = if self.from == self.to {
            format!("on {}", self.from)
        } else {
            format!("from {} to {}", self.from, self.to)
        };
        let why =
            if self.reason.is_empty() { String::new() } else { format!(" ({})", self.reason) };
        write!(f, "{what} {} closed {when}{why}.", if self.rooms.len() > 1 { "are" } else { "is" })
    }
}
