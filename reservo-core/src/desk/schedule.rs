//! A day, room by room: what is busy and what is free.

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
    /// The day of one room, or of all. A room that has left the venue is there while it has bookings.
    pub fn schedule(&self, date: Date, room: Option<&str>) -> Result<Vec<RoomDay>, Error> {
        let (venue, day) = (self.venue, self.venue.clock.day(date));
        let filter = Filter { room, ..Filter::confirmed(day.widened(venue.buffer_minutes)) };
        let mut by_room = std::collections::BTreeMap::<String, Vec<Booking>>::new();
        for booking in self.store.read(|tx| tx.matching(&filter))? {
            by_room.entry(fold(&booking.room)).or_default().push(booking);
        }
        let rooms = match room.map(|name| venue.room(name)) {
            None => venue.rooms(),
            Some(Ok(room)) => std::slice::from_ref(room),
            Some(Err(unknown)) if by_room.is_empty() => return Err(unknown),
            Some(Err(_)) => &[],
        };

        let describe = |room: String, open: Vec<Interval>, bookings: Vec<Booking>| RoomDay {
            room,
            free: bookings
                .iter()
                .fold(open, |free, it| subtract(free, it.time.widened(venue.buffer_minutes))),
            busy: bookings
                .into_iter()
                .filter(|it| it.time.overlaps(day))
                .map(|it| Busy { time: it.time, booking: self.may_see(&it.member).then_some(it) })
                .collect(),
        };
        let mut days: Vec<RoomDay> = Vec::new();
        for room in rooms {
            days.push(describe(
                room.name.clone(),
                venue.open_during(&room.name, day),
                by_room.remove(&fold(&room.name)).unwrap_or_default(),
            ));
        }
        days.extend(by_room.into_values().filter_map(|bookings| {
            Some(describe(bookings.first()?.room.clone(), Vec::new(), bookings))
        }));
        Ok(days)
    }
}
