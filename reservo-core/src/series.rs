//! How the bookings of a series repeat.

/// How a series repeats. It keeps its local time across a clock change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// Every day.
    Daily,
    /// Monday to Friday.
    Weekdays,
    /// On the same day of the week.
    Weekly,
}

impl Repeat {
    /// The days from one booking to the next, a weekend aside.
    pub(crate) fn days(self) -> i64 {
        if self == Self::Weekly { 7 } else { 1 }
    }
}

/// What all dates of a series share. A request goes on with an earlier series only if it has the
/// same pattern.
pub(crate) struct Pattern<'a> {
    pub(crate) repeat: Repeat,
    pub(crate) room: &'a str,
    pub(crate) minutes: i64,
}
