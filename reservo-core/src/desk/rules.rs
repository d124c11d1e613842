//! Whether a time can be booked at all, whoever else has booked what.

use std::fmt::Display;

use super::Desk;
use crate::{Error, Interval, Room, time::shift};

impl Desk<'_> {
    /// From the start of the slot that is running, to the end of the last day that may be booked.
    pub(super) fn bookable(&self) -> Interval {
        let (venue, clock) = (self.venue, &self.venue.clock);
        let last = clock
            .date(self.now)
            .saturating_add(jiff::SignedDuration::from_hours(24 * venue.advance_days));
        Interval { start: venue.slots.floor(clock, self.now), end: clock.day(last).end }
    }

    pub(super) fn check_time(&self, room: &Room, time: Interval) -> Result<(), Error> {
        let (slots, clock, bookable) = (self.venue.slots, &self.venue.clock, self.bookable());
        if time.start < bookable.start {
            return Err(self.in_the_past(clock.rfc3339(time.start)));
        }
        if time.start >= bookable.end {
            return Err(self.too_far_ahead());
        }
        let slot = slots.floor(clock, time.start);
        if slot != time.start {
            let (earlier, later) = (clock.rfc3339(slot), clock.rfc3339(shift(slot, slots.minutes)));
            return Err(Error::invalid(format!(
                "Bookings start every {} minutes. Try {earlier} or {later}.",
                slots.minutes
            )));
        }
        self.check_open(room, time)
    }

    pub(super) fn check_open(&self, room: &Room, time: Interval) -> Result<(), Error> {
        let (venue, clock) = (self.venue, &self.venue.clock);
        if let Some(closure) = venue.closure_during(room, time) {
            return Err(Error::invalid(format!("{closure} Choose another day.")));
        }
        if venue.open_during(room, time).iter().any(|open| open.contains(time)) {
            return Ok(());
        }
        let (day, hours) = (clock.weekday(time.start), venue.hours_on(clock.date(time.start)));
        Err(Error::invalid(format!(
            "The venue is not open for all of {}. Its hours on {day}s: {hours}.",
            clock.show(time)
        )))
    }

    /// A model often does not know what day it is, so this says.
    pub(super) fn in_the_past(&self, when: impl Display) -> Error {
        let now = self.venue.clock.format(self.now, "%A %Y-%m-%d, and the time is %H:%M");
        Error::invalid(format!("{when} is in the past. Today is {now} at the venue."))
    }

    pub(super) fn too_far_ahead(&self) -> Error {
        let last = self.venue.clock.format(shift(self.bookable().end, -1), "%A %Y-%m-%d");
        Error::invalid(format!(
            "Rooms can be booked at most {} days ahead, which is up to {last}.",
            self.venue.advance_days
        ))
    }
}
