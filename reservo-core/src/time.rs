//! Time. Bookings are instants; the venue's zone matters only where people read or write them.

mod clock;
mod parse;

pub use clock::Clock;
use jiff::{SignedDuration, Timestamp};
pub(crate) use parse::{ParsedTime, minute_of_day};

pub(crate) const MINUTES_PER_DAY: i64 = 24 * 60;

/// From `start` up to but not including `end`, so that one may begin as another ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Interval {
    /// The first instant in it.
    pub start: Timestamp,
    /// The first instant after it.
    pub end: Timestamp,
}

impl Interval {
    /// From `start` on, with no end.
    pub(crate) fn since(start: Timestamp) -> Self {
        Self { start, end: Timestamp::MAX }
    }

    pub(crate) fn lasting(start: Timestamp, minutes: i64) -> Self {
        Self { start, end: add_minutes(start, minutes) }
    }

    /// Its elapsed length.
    pub fn minutes(self) -> i64 {
        self.end.duration_since(self.start).as_mins()
    }

    /// Its elapsed length.
    pub fn hours(self) -> f64 {
        hours(self.minutes())
    }

    /// Whether the two share an instant.
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The part of it that lies before `at`, which is empty if it starts later.
    pub(crate) fn before(self, at: Timestamp) -> Self {
        Self { end: at.min(self.end).max(self.start), ..self }
    }

    pub(crate) fn seconds(self) -> i64 {
        self.end.duration_since(self.start).as_secs()
    }

    pub(crate) fn widened(self, minutes: i64) -> Self {
        Self { start: add_minutes(self.start, -minutes), end: add_minutes(self.end, minutes) }
    }
}

/// What is left of `intervals` when `hole` is cut out of them.
pub(crate) fn subtract(intervals: Vec<Interval>, hole: Interval) -> Vec<Interval> {
    let mut left = Vec::new();
    for Interval { start, end } in intervals {
        left.push(Interval { start, end: end.min(hole.start) });
        left.push(Interval { start: start.max(hole.end), end });
    }
    left.retain(|part| part.start < part.end);
    left
}

/// `minutes` later, or earlier if they are negative. It stops at the ends of time's range.
pub(crate) fn add_minutes(at: Timestamp, minutes: i64) -> Timestamp {
    let duration = SignedDuration::from_secs(minutes.saturating_mul(60));
    let limit = if minutes < 0 { Timestamp::MIN } else { Timestamp::MAX };
    at.checked_add(duration).unwrap_or(limit)
}

/// `at` as the database keeps it.
pub(crate) fn whole_second(at: Timestamp) -> Timestamp {
    Timestamp::from_second(at.as_second()).unwrap_or(at)
}

/// To four decimals, which is near enough to read back as the same minutes.
pub(crate) fn hours(minutes: i64) -> f64 {
    (minutes as f64 / 60.0 * 10_000.0).round() / 10_000.0
}

/// `1 hour`, `1.5 hours`.
pub(crate) fn hours_in_words(minutes: i64) -> String {
    let unit = if minutes == 60 { "hour" } else { "hours" };
    format!("{} {unit}", hours(minutes))
}
