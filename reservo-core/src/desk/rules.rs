//! Whether a time can be booked at all, whoever else has booked what.

use super::Desk;
use crate::{Error, Interval, time::shift};

impl Desk<'_> {
    /// From the start of the slot that is running, to the end of the last day that may be booked.
    pub(super) fn bookable(&self) -> Interval {
        let (venue, clock) = (self.venue, &self.venue.clock);
        let last = clock
            .date(self.now)
            .saturating_add(jiff::SignedDuration::from_hours(24 * venue.advance_days));
        Interval { start: venue.slots.floor(clock, self.now), end: clock.day(last).end }
    }

    pub(super) fn check_time(&self, time: Interval) -> Result<(), Error> {
        let (venue, clock, bookable) = (self.venue, &self.venue.clock, self.bookable());
        let refuse = |why: String| Err(Error::invalid(why));
        if time.start < bookable.start {
            let (start, now) = (
                clock.rfc3339(time.start),
                clock.format(self.now, "%A %Y-%m-%d, and the time is %H:%M"),
            );
            return refuse(format!("{start} is in the past. Today is {now} at the venue."));
        }
        if time.start >= bookable.end {
            let (days, last) =
                (venue.advance_days, clock.format(shift(bookable.end, -1), "%A %Y-%m-%d"));
            return refuse(format!(
                "Rooms can be booked at most {days} days ahead, which is up to {last}."
            ));
        }
        let slot = venue.slots.floor(clock, time.start);
        if slot != time.start {
            let (earlier, later) =
                (clock.rfc3339(slot), clock.rfc3339(shift(slot, venue.slots.minutes)));
            return refuse(format!(
                "Bookings start every {} minutes. Try {earlier} or {later}.",
                venue.slots.minutes
            ));
        }
        if !venue.open_during(time).iter().any(|open| open.contains(time)) {
            let (day, hours) = (clock.weekday(time.start), venue.hours_on(clock.date(time.start)));
            return refuse(format!(
                "The venue is not open for all of {}. Its hours on {day}s: {hours}.",
                clock.show(time)
            ));
        }
        Ok(())
    }
}
