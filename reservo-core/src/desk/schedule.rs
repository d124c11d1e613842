//! A day, room by room: what is busy and what is free.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::Desk;
use crate::{Booking, Error, Interval, name::fold, store::Filter, time::subtract};

/// One room on one day.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RoomDay {
    /// The room.
    pub room: String,
    /// When it is taken.
    pub busy: Vec<Busy>,
    /// When it is open and not taken, nor kept free between bookings.
    pub free: Vec<Interval>,
}

/// A time at which a room is taken.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Busy {
    /// When.
    pub time: Interval,
    /// By which booking, if the member may see it.
    pub booking: Option<Booking>,
}

impl Desk<'_> {
    /// The day of one room, or of all. A room that has left the venue is there while it has
    /// bookings.
    pub fn schedule(&self, date: Date, room: Option<&str>) -> Result<Vec<RoomDay>, Error> {
        let venue = self.venue;
        let day = venue.clock.day(date);
        let filter = Filter { room, ..Filter::confirmed(day.widened(venue.buffer_minutes)) };
        let mut by_room = BTreeMap::<String, Vec<Booking>>::new();
        for booking in self.store.read(|tx| tx.matching(&filter))? {
            by_room.entry(fold(&booking.room)).or_default().push(booking);
        }
        let rooms = match room.map(|name| venue.room(name)) {
            None => venue.rooms(),
            Some(Ok(room)) => std::slice::from_ref(room),
            Some(Err(unknown)) if by_room.is_empty() => return Err(unknown),
            Some(Err(_)) => &[],
        };

        let mut days = Vec::new();
        for room in rooms {
            let open = venue.open_during(&room.name, day);
            let bookings = by_room.remove(&fold(&room.name)).unwrap_or_default();
            days.push(self.room_day(room.name.clone(), day, open, bookings));
        }
        // What is left is in rooms that the venue no longer has, which are never open.
        for bookings in by_room.into_values() {
            let Some(first) = bookings.first() else { continue };
            days.push(self.room_day(first.room.clone(), day, Vec::new(), bookings));
        }
        Ok(days)
    }

    fn room_day(
        &self,
        room: String,
        day: Interval,
        open: Vec<Interval>,
        bookings: Vec<Booking>,
    ) -> RoomDay {
        let mut free = open;
        let mut busy = Vec::new();
        for booking in bookings {
            let time = booking.time;
            free = subtract(free, time.widened(self.venue.buffer_minutes));
            if time.overlaps(day) {
                let booking = self.may_see(&booking.member).then_some(booking);
                busy.push(Busy { time, booking });
            }
        }
        RoomDay { room, busy, free }
    }
}
