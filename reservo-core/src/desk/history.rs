//! Reading one booking, and its history of changes.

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
            let events = tx.events_of(&booking)?;
            Ok((booking, events))
        })
    }
}
