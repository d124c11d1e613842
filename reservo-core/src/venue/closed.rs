//! Bookings whose room the venue has closed since they were made. The member does not pay for that.

use jiff::Timestamp;

use super::Venue;
use crate::{Booking, Interval, Money};

impl Venue {
    /// What to tell of `booking`, if its room is closed for some of its time.
    pub fn closed_note(&self, booking: &Booking, now: Timestamp) -> Option<String> {
        if !self.is_closed_for(booking, now) {
            return None;
        }
        let cause = match self.closure_during(self.current_name(booking), booking.time) {
            Some(closure) => closure.to_string(),
            None => "The opening hours have changed.".to_owned(),
        };
        Some(format!(
            "Its room is closed then. {cause} \
             Cancelling costs no fee: only time that was used is paid for."
        ))
    }

    pub(crate) fn is_closed_for(&self, booking: &Booking, now: Timestamp) -> bool {
        booking.cancellation.is_none() && self.usable_parts(booking, now) != [booking.time]
    }

    /// What was refunded for `booking`, or what would be if it were cancelled at `now`.
    pub(crate) fn refund(&self, booking: &Booking, now: Timestamp) -> Money {
        if let Some(cancellation) = booking.cancellation {
            return cancellation.refund;
        }
        if !self.is_closed_for(booking, now) {
            return booking.refund_by_terms(now);
        }
        let used = self.usable_parts(booking, now).into_iter().map(|part| part.before(now));
        let used_seconds = used.map(Interval::seconds).sum();
        let price_of_used = booking.price.times(used_seconds, booking.time.seconds());
        booking.price.minus(price_of_used)
    }

    /// The parts of its time in which it has held an open room, or will. Those of a cancelled one
    /// ended there.
    pub(crate) fn held_parts(&self, booking: &Booking) -> Vec<Interval> {
        match booking.cancellation {
            None => vec![booking.time],
            Some(cancellation) if !booking.has_begun(cancellation.at) => Vec::new(),
            Some(cancellation) => {
                let held = booking.time.before(cancellation.at);
                self.outside_closures(self.current_name(booking), held)
            }
        }
    }

    /// The parts of its time in which its room is open. For a booking that is over only closures
    /// count, since the opening hours may have been different then.
    fn usable_parts(&self, booking: &Booking, now: Timestamp) -> Vec<Interval> {
        let room = self.current_name(booking);
        if booking.time.end <= now {
            self.outside_closures(room, booking.time)
        } else {
            self.open_during(room, booking.time)
        }
    }

    /// The name of its room as the venue spells it today, which is how closures name it.
    fn current_name<'a>(&'a self, booking: &'a Booking) -> &'a str {
        self.get_room(&booking.room).map_or(&booking.room, |room| &room.name)
    }
}
