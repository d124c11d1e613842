//! Which times are free, and what to offer when the one asked for is not.

use super::Desk;
use crate::{Booking, Error, ErrorKind, Interval, Room, store::Ledger, time::shift};

/// How far from the time asked for alternatives are sought, in minutes.
const NEARBY: i64 = 7 * 24 * 60;

impl Desk<'_> {
    /// The bookings that keep `room` from being used in `time`, the buffer counted. One that is `moving` does not.
    pub(super) fn in_the_way(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        time: Interval,
        moving: Option<&str>,
    ) -> Result<Vec<Booking>, Error> {
        let taken =
            ledger.confirmed_in_room(&room.name, time.widened(self.venue.buffer_minutes))?;
        Ok(taken.into_iter().filter(|booking| Some(booking.id.as_str()) != moving).collect())
    }

    /// Every way to have `room` for `minutes` inside `window`, earliest first.
    pub(super) fn free_times(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        window: Interval,
        minutes: i64,
        moving: Option<&str>,
    ) -> Result<Vec<Interval>, Error> {
        let (venue, bookable) = (self.venue, self.bookable());
        let window = Interval { start: window.start.max(bookable.start), ..window };
        let taken = self.in_the_way(ledger, room, window, moving)?;
        let mut taken =
            taken.iter().map(|booking| booking.time.widened(venue.buffer_minutes)).peekable();
        let mut free = Vec::new();
        for open in venue.open_during(room, window) {
            let times = venue
                .slots
                .starts(&venue.clock, open.start)
                .map(|start| Interval::lasting(start, minutes));
            for time in times.take_while(|time| time.end <= open.end && time.start < bookable.end) {
                // Both lists are in order, so each booking is passed once.
                while taken.next_if(|taken| taken.end <= time.start).is_some() {}
                free.extend(taken.peek().is_none_or(|taken| !taken.overlaps(time)).then_some(time));
            }
        }
        Ok(free)
    }

    pub(super) fn not_free(&self, room: &Room, time: Interval) -> String {
        let buffer = Some(self.venue.buffer_minutes).filter(|minutes| *minutes > 0);
        let buffer =
            buffer.map(|minutes| format!(", counting the {minutes} minutes kept between bookings"));
        format!(
            "{} is not free on {}{}.",
            room.name,
            self.venue.clock.show(time),
            buffer.unwrap_or_default()
        )
    }

    /// The error for a room that is taken. It names free alternatives, and nothing of anyone else's booking.
    pub(super) fn clash(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        time: Interval,
        moving: Option<&str>,
    ) -> Result<Error, Error> {
        let (venue, clock) = (self.venue, &self.venue.clock);
        let mut message = self.not_free(room, time);
        let in_the_way = self.in_the_way(ledger, room, time, moving)?;
        if let Some(own) = in_the_way.iter().find(|it| it.member == self.member.email) {
            message += &format!(
                " Your own booking {} is in the way; to move or lengthen it, change that one.",
                own.id
            );
        }

        let window = Interval { start: shift(time.start, -NEARBY), end: shift(time.end, NEARBY) };
        let mut times = self.free_times(ledger, room, window, time.minutes(), moving)?;
        // The next free start is always among the offers, however many earlier ones are nearer.
        let next = times.iter().copied().find(|other| other.start > time.start);
        times.sort_by_key(|other| {
            (Some(*other) != next, other.start.duration_since(time.start).abs())
        });
        times.truncate(3);
        times.sort();
        if !times.is_empty() {
            let starts: Vec<String> =
                times.iter().map(|other| clock.rfc3339(other.start)).collect();
            message += &format!(" It is free for as long from: {}.", starts.join(", "));
        }

        let mut others: Vec<&Room> =
            venue.rooms().iter().filter(|other| other.name != room.name).collect();
        others.sort_by_key(|other| {
            (
                other.capacity < room.capacity,
                other.capacity.abs_diff(room.capacity),
                other.rate.minor(),
            )
        });
        let mut free = Vec::new();
        for other in others {
            if free.len() < 3
                && self.free_times(ledger, other, time, time.minutes(), moving)?.contains(&time)
            {
                free.push(format!("{} (for {})", other.name, other.capacity));
            }
        }
        if !free.is_empty() {
            message += &format!(" Free at that time: {}.", free.join(", "));
        } else if times.is_empty() {
            message += " Nothing as long is free in it within a week; try a shorter time.";
        }
        Ok(Error::new(ErrorKind::Clash, message))
    }
}
