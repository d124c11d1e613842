//! The grid that bookings lie on: they start on a slot, and last whole slots.

use jiff::Timestamp;

use crate::{
    Clock, Error,
    time::{hours, hours_in_words, shift},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Slots {
    /// A slot's length. Slots are counted from local midnight.
    pub(crate) minutes: i64,
    /// The shortest booking, in minutes that are whole slots.
    pub(crate) shortest: i64,
    /// The longest, likewise.
    pub(crate) longest: i64,
}

impl Slots {
    /// `asked` hours in minutes, or an error with the nearest lengths that work.
    pub(crate) fn length(self, asked: f64) -> Result<i64, Error> {
        let slots = asked * 60.0 / self.minutes as f64;
        let nearest = |slots: f64| {
            (slots as i64).saturating_mul(self.minutes).clamp(self.shortest, self.longest)
        };
        let minutes = nearest(slots.round());
        // Twenty minutes have no exact decimal in hours, so 0.33 must do.
        let tolerance = if minutes % 3 == 0 { 1e-6 } else { 0.25 };
        if (asked * 60.0 - minutes as f64).abs() < tolerance {
            return Ok(minutes);
        }
        let mut choices = vec![
            hours(nearest(slots.floor())).to_string(),
            hours(nearest(slots.ceil())).to_string(),
        ];
        choices.dedup();
        let asked = if (1e-6..1e9).contains(&asked.abs()) || asked == 0.0 {
            asked.to_string()
        } else {
            format!("{asked:e}")
        };
        Err(Error::invalid(format!(
            "`hours` cannot be {asked}. {} Try {}.",
            self.rule(),
            choices.join(" or ")
        )))
    }

    pub(crate) fn rule(self) -> String {
        let (shortest, longest) = (hours(self.shortest), hours_in_words(self.longest));
        format!(
            "A booking lasts from {shortest} to {longest}, in steps of {} minutes.",
            self.minutes
        )
    }

    /// The start of the slot that `at` is in.
    pub(crate) fn floor(self, clock: &Clock, at: Timestamp) -> Timestamp {
        let into_day = clock.local(at).time().duration_since(jiff::civil::Time::midnight());
        let into_slot = into_day
            - jiff::SignedDuration::from_mins(into_day.as_mins() / self.minutes * self.minutes);
        at.checked_sub(into_slot).unwrap_or(at)
    }

    /// The starts of slots, from `at` on.
    pub(crate) fn starts(self, clock: &Clock, at: Timestamp) -> impl Iterator<Item = Timestamp> {
        // A clock change need not be whole slots, so each start is put back on the grid.
        let on_grid = move |mut at: Timestamp| {
            while self.floor(clock, at) != at && at < Timestamp::MAX {
                at = shift(self.floor(clock, at), self.minutes);
            }
            at
        };
        let next =
            move |at: &Timestamp| Some(on_grid(shift(*at, self.minutes))).filter(|next| next > at);
        std::iter::successors(Some(on_grid(at)), next)
    }
}
