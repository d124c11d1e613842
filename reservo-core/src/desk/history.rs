//! Who did what to which booking, and when.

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
    /// `booked`, `changed` or `cancelled`.
    pub action: String,
    /// The room.
    pub room: String,
    /// The time.
    pub time: Interval,
    /// The price.
    pub price: Money,
}

/// How far a reader of [news](Desk::news) has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bookmark {
    pub(crate) since: Timestamp,
    pub(crate) last_event: Option<i64>,
}

impl Bookmark {
    /// Just before `since`.
    pub fn at(since: Timestamp) -> Self {
        Self { since, last_event: None }
    }
}

/// A room's time that was taken or freed, by this process or another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct News {
    /// The room.
    pub room: String,
    /// The time, with the buffer around it.
    pub time: Interval,
    /// The booking's id, if the member may see the booking.
    pub booking_id: Option<String>,
}

impl Desk<'_> {
    /// One of the member's bookings.
    pub fn booking(&self, id: &str) -> Result<Booking, Error> {
        self.store.read(|ledger| self.own_booking(ledger, id))
    }

    /// A booking, and all that happened to it, earliest first.
    pub fn history(&self, id: &str) -> Result<(Booking, Vec<Event>), Error> {
        self.store.read(|ledger| {
            let booking = self.own_booking(ledger, id)?;
            ledger.events_of(&booking).map(|events| (booking, events))
        })
    }

    /// What has happened since `bookmark`, and the bookmark to go on from.
    pub fn news(&self, bookmark: Bookmark) -> Result<(Vec<News>, Bookmark), Error> {
        let (touched, last_event) = self.store.read(|ledger| ledger.touched_since(bookmark))?;
        let news = touched.into_iter().map(|(id, member, room, time)| News {
            room,
            time: time.widened(self.venue.buffer_minutes),
            booking_id: self.may_see(&member).then_some(id),
        });
        Ok((news.collect(), Bookmark { last_event: Some(last_event), ..bookmark }))
    }
}
