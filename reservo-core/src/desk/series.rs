//! The dates of a series of bookings.

use jiff::{
    Timestamp, ToSpan,
    civil::{DateTime, Weekday},
};

use super::Desk;
use crate::{Error, Repeat};

const MAX_IN_A_SERIES: u32 = 366;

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
        let clock = &self.venue.clock;
        let local = clock.local(first);
        let mut occurrences = vec![Occurrence { start: first, clock_change: None }];
        let (repeat, count) = match (repeat, count) {
            (None, None | Some(1)) => return Ok(occurrences),
            (None, Some(_)) => {
                return Err(Error::invalid("`count` needs `repeat`: daily, weekdays or weekly."));
            }
            (Some(Repeat::Weekdays), _) if is_weekend(local) => {
                return Err(Error::invalid(format!(
                    "`start` is a {}. A series of weekdays must start on one.",
                    clock.weekday(first)
                )));
            }
            (Some(repeat), Some(count @ 1..=MAX_IN_A_SERIES)) => (repeat, count as usize),
            (Some(_), _) => {
                return Err(Error::invalid(format!(
                    "`repeat` needs `count`: how many bookings in all, from 1 to {MAX_IN_A_SERIES}."
                )));
            }
        };
        let later = local.series(repeat.days().days()).skip(1);
        let later = later.filter(|local| repeat != Repeat::Weekdays || !is_weekend(*local));
        occurrences.extend(later.take(count - 1).map(|local| self.occurrence_at(local)));
        Ok(occurrences)
    }

    fn occurrence_at(&self, local: DateTime) -> Occurrence {
        let clock = &self.venue.clock;
        if let Ok(start) = clock.resolve(local, None) {
            return Occurrence { start, clock_change: None };
        }
        let minutes = i64::from(local.hour()) * 60 + i64::from(local.minute());
        let message = format!(
            "The clocks change at {}, so that time does not exist or happens twice. Book that day by itself.",
            local.strftime("%Y-%m-%d %H:%M")
        );
        Occurrence {
            start: clock.minutes_into(local.date(), minutes),
            clock_change: Some(Error::invalid(message)),
        }
    }
}

fn is_weekend(local: DateTime) -> bool {
    matches!(local.weekday(), Weekday::Saturday | Weekday::Sunday)
}
