//! A request to book: as the member wrote it, and with its room, start and length parsed.

use jiff::Timestamp;

use crate::{Money, Repeat, Room, series::Pattern};

/// What a member asks for, as they wrote it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct BookingRequest {
    /// The room.
    pub room: String,
    /// When: venue time, or an instant with an offset.
    pub start: String,
    /// For how long, in elapsed time.
    pub hours: f64,
    /// What for.
    pub title: Option<String>,
    /// How it repeats, if it is a series.
    pub repeat: Option<Repeat>,
    /// How many bookings the series has, the first included.
    pub count: Option<u32>,
    /// Book those of the series that can be booked, and not all or nothing.
    pub skip_conflicts: bool,
    /// Refuse if it would cost more than this in all.
    pub max_price: Option<Money>,
    /// For an operator: whom to book for.
    pub member: Option<String>,
}

impl BookingRequest {
    /// A request with nothing optional.
    pub fn new(room: impl Into<String>, start: impl Into<String>, hours: f64) -> Self {
        Self { room: room.into(), start: start.into(), hours, ..Self::default() }
    }
}

/// A request whose room exists, whose start is an instant and whose length is on offer.
pub(super) struct ParsedRequest<'a> {
    pub(super) original: &'a BookingRequest,
    pub(super) room: &'a Room,
    /// The start of its first date.
    pub(super) start: Timestamp,
    pub(super) minutes: i64,
}

impl ParsedRequest<'_> {
    pub(super) fn title(&self) -> &str {
        self.original.title.as_deref().unwrap_or_default().trim()
    }

    /// None for a booking that does not repeat.
    pub(super) fn pattern(&self) -> Option<Pattern<'_>> {
        let repeat = self.original.repeat?;
        Some(Pattern { repeat, room: &self.room.name, minutes: self.minutes })
    }
}
