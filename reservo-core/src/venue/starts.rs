//! When a booking may start.
//!
//! Slots are counted from local midnight, and also from each opening time. So with hourly slots, a
//! room that opens at 09:30 can be booked from 09:30, 10:00, 10:30 and so on.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp, civil::Time};

use super::Venue;
use crate::{Interval, time::add_minutes};

impl Venue {
    /// Whether a slot starts at `at`.
    pub(crate) fn is_slot_start(&self, at: Timestamp) -> bool {
        let is_on_grid = |origin: i64| self.past_slot_start(at, origin).is_zero();
        is_on_grid(0) || self.openings_before(at).any(is_on_grid)
    }

    /// The starts of slots in `window`, earliest first.
    pub(crate) fn slot_starts(&self, window: Interval) -> BTreeSet<Timestamp> {
        let openings = self.week.days.iter().flatten().map(|span| span.opens % self.slots.minutes);
        let origins: BTreeSet<i64> = openings.chain([0]).collect();
        let mut starts = BTreeSet::new();
        for origin in origins {
            let mut at = self.next_on_grid(window.start, origin);
            while at < window.end {
                if origin == 0 || self.is_slot_start(at) {
                    starts.insert(at);
                }
                at = self.next_on_grid(add_minutes(at, self.slots.minutes), origin);
            }
        }
        starts
    }

    /// How long ago the last slot began, if slots are counted from `origin` minutes past midnight.
    fn past_slot_start(&self, at: Timestamp, origin: i64) -> SignedDuration {
        let into_day = self.clock.local(at).time().duration_since(Time::midnight());
        let whole_minutes = into_day.as_mins();
        let slot_start = whole_minutes - (whole_minutes - origin).rem_euclid(self.slots.minutes);
        into_day - SignedDuration::from_mins(slot_start)
    }

    /// The first start from `at` on. A clock change need not be whole slots, so it may take two
    /// steps.
    fn next_on_grid(&self, mut at: Timestamp, origin: i64) -> Timestamp {
        loop {
            let past = self.past_slot_start(at, origin);
            if past.is_zero() {
                return at;
            }
            match at.checked_add(SignedDuration::from_mins(self.slots.minutes) - past) {
                Ok(next) => at = next,
                Err(_) => return Timestamp::MAX,
            }
        }
    }
}
