//! Who did what to which booking, and when.

use super::Desk;
use crate::{Booking, Error, Event};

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
