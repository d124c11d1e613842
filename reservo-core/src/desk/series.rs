//! The dates of a series of bookings.

use jiff::{
    Timestamp, ToSpan,
    civil::{DateTime, Weekday},
};

use super::Desk;
use crate::{Error, Repeat};

const MAX_COUNT: u32 = 366;

/// One date of a series, or the only one of a single booking.
pub(super) struct Occurrence {
    pub(super) start: Timestamp,
    /// Set if the clocks skip or repeat its local time.
    pub(super) clock_change: Option<Error>,
}

impl Desk<'_> {
    /// The `count` dates of a series that begins at `first`.
    pub(super) fn occurrences(
        &self,
        first: Timestamp,
        repeat: Option<Repeat>,
        count: Option<u32>,
    ) -> Result<Vec<Occurrence>, Error> {
        let mut occurrences = vec![Occurrence { start: first, clock_change: None }];
        let Some(repeat) = repeat else {
            return match count {
                None | Some(1) => Ok(occurrences),
                Some(_) => {
                    Err(Error::invalid("`count` needs `repeat`: daily, weekdays or weekly."))
                }
            };
        };
        let clock = &self.venue.clock;
        let first_local = clock.local(first);
        if !repeats_on(repeat, first_local) {
            return Err(Error::invalid(format!(
                "`start` is a {}. A series of weekdays must start on one.",
                clock.weekday(first)
            )));
        }
        let Some(count @ 1..=MAX_COUNT) = count else {
            return Err(Error::invalid(format!(
                "`repeat` needs `count`: how many bookings in all, from 1 to {MAX_COUNT}."
            )));
        };

        let step = ToSpan::days(repeat.days());
        let dates = first_local.series(step).filter(|local| repeats_on(repeat, *local));
        for local in dates.take(count as usize).skip(1) {
            occurrences.push(self.occurrence_at(local));
        }
        Ok(occurrences)
    }

    fn occurrence_at(&self, local: DateTime) -> Occurrence {
        let clock = &self.venue.clock;
        if let Ok(start) = clock.resolve(local, None) {
            return Occurrence { start, clock_change: None };
        }
        let minutes = i64::from(local.hour()) * 60 + i64::from(local.minute());
        let message = format!(
            "The clocks change at {}, so that time does not exist or happens twice. \
             Book that day by itself.",
            local.strftime("%Y-%m-%d %H:%M")
        );
        Occurrence {
            start: clock.minutes_into(local.date(), minutes),
            clock_change: Some(Error::invalid(message)),
        }
    }
}

fn repeats_on(repeat: Repeat, local: DateTime) -> bool {
    let is_weekend = matches!(local.weekday(), Weekday::Saturday | Weekday::Sunday);
    repeat != Repeat::Weekdays || !is_weekend
}
