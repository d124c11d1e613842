//! Planning a booking: which of its dates are new, which the member holds already, and which cannot be had.
//! Nothing is written here.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{BookingRequest, Skipped};
use crate::{
    Advice, Booking, Desk, Error, ErrorKind, Interval, Money, Room,
    desk::{
        Pattern,
        rules::{Candidate, Obstacle},
        series::Occurrence,
    },
    name::list_some,
    store::Transaction,
    time::{add_minutes, hours_in_words},
};

/// A request whose room, start and length have been read.
pub(super) struct Order<'a> {
    pub(super) request: &'a BookingRequest,
    pub(super) room: &'a Room,
    pub(super) first: Timestamp,
    pub(super) minutes: i64,
}

/// What an order comes to.
pub(super) struct Plan {
    pub(super) member: String,
    /// Of one new booking.
    pub(super) price: Money,
    pub(super) total: Money,
    pub(super) dates: Vec<Planned>,
    pub(super) skipped: Vec<Skipped>,
    /// The series of the same pattern that has some of these dates already.
    pub(super) earlier_series: Option<String>,
}

pub(super) enum Planned {
    New(Interval),
    /// The member has this date already, though they may have moved it since.
    Held(Box<Booking>),
}

/// A date that cannot be booked.
struct Conflict<'a> {
    candidate: Candidate<'a>,
    obstacle: Obstacle,
}

impl Order<'_> {
    pub(super) fn pattern(&self) -> Option<Pattern<'_>> {
        let repeat = self.request.repeat?;
        Some(Pattern { repeat, room: &self.room.name, minutes: self.minutes })
    }
}

impl Plan {
    pub(super) fn new_count(&self) -> usize {
        self.dates.iter().filter(|date| matches!(date, Planned::New(_))).count()
    }
}

impl Planned {
    pub(super) fn is_in_a_series(&self) -> bool {
        matches!(self, Self::Held(booking) if booking.series.is_some())
    }
}

impl Desk<'_> {
    pub(super) fn plan(&self, tx: &mut Transaction<'_>, order: &Order<'_>) -> Result<Plan, Error> {
        let request = order.request;
        let occurrences = self.occurrences(order.first, request.repeat, request.count)?;
        let member = self.on_behalf_of(tx, request.member.as_deref())?;
        let price = order.room.price(self.tier_of(&member)?, order.minutes);
        let earlier = self.earlier_dates(tx, order, &member.email, &occurrences)?;
        let earlier_series = earlier.values().find_map(|booking| booking.series.clone());

        let (dates, conflicts) = self.sort_dates(tx, order, &member.email, occurrences, earlier)?;
        if let Some(first) = conflicts.first()
            && (dates.is_empty() || !request.skip_conflicts)
        {
            let cause = self.refusal(tx, first.candidate, &first.obstacle)?;
            return Err(self.nothing_booked(cause, &conflicts, dates.len()));
        }

        let skipped = conflicts.iter().map(|Conflict { candidate, obstacle }| Skipped {
            start: candidate.time.start,
            reason: self.reason(*candidate, obstacle).to_string(),
        });
        let plan = Plan {
            member: member.email,
            price,
            total: total(&dates, price)?,
            skipped: skipped.collect(),
            dates,
            earlier_series,
        };
        ensure_within(&plan, request.max_price)?;
        Ok(plan)
    }

    /// The member's bookings that a series of this pattern made for these dates, by date.
    fn earlier_dates(
        &self,
        tx: &mut Transaction<'_>,
        order: &Order<'_>,
        member: &str,
        occurrences: &[Occurrence],
    ) -> Result<BTreeMap<Timestamp, Booking>, Error> {
        let (Some(pattern), Some(last)) = (order.pattern(), occurrences.last()) else {
            return Ok(BTreeMap::new());
        };
        let span = Interval { start: order.first, end: add_minutes(last.start, 1) };
        let mut earlier = BTreeMap::new();
        for booking in tx.made_by_pattern(member, &pattern, span)? {
            let is_its_date = |date: &&Occurrence| Some(date.start) == booking.occurrence;
            if let Some(date) = occurrences.iter().find(is_its_date) {
                earlier.insert(date.start, booking);
            }
        }
        Ok(earlier)
    }

    /// The dates that the member would have, and those that cannot be had.
    fn sort_dates<'a>(
        &self,
        tx: &mut Transaction<'_>,
        order: &Order<'a>,
        member: &str,
        occurrences: Vec<Occurrence>,
        mut earlier: BTreeMap<Timestamp, Booking>,
    ) -> Result<(Vec<Planned>, Vec<Conflict<'a>>), Error> {
        let mut dates = Vec::new();
        let mut conflicts = Vec::new();
        let mut last_new = None;
        for Occurrence { start, unclear } in occurrences {
            let time = Interval::lasting(start, order.minutes);
            let candidate = Candidate { room: order.room, time, moving: None };
            let overlapping = self.overlapping(tx, candidate)?;

            // This comes first, so that a retry works even once its time has begun.
            let same = overlapping.iter().find(|held| held.time == time && held.member == member);
            if let Some(held) = earlier.remove(&start).or_else(|| same.cloned()) {
                // One date of a series may have been moved onto another.
                if !dates
                    .iter()
                    .any(|date| matches!(date, Planned::Held(other) if other.id == held.id))
                {
                    dates.push(Planned::Held(Box::new(held)));
                }
                continue;
            }

            let follows_too_closely = self.overlap_with(order, last_new, time)?;
            let obstacle = unclear.or(follows_too_closely).map(Obstacle::Rule);
            match obstacle.or_else(|| self.obstacle(candidate, &overlapping)) {
                None => {
                    dates.push(Planned::New(time));
                    last_new = Some(time);
                }
                // A first start in the past is a mistake in the date, and no conflict to skip.
                Some(Obstacle::Past) if start == order.first => {
                    return Err(self.reason(candidate, &Obstacle::Past));
                }
                Some(obstacle) => conflicts.push(Conflict { candidate, obstacle }),
            }
        }
        Ok((dates, conflicts))
    }

    /// Why `time` cannot follow the date before it. An error if no date can, whatever the clocks do.
    fn overlap_with(
        &self,
        order: &Order<'_>,
        before: Option<Interval>,
        time: Interval,
    ) -> Result<Option<Error>, Error> {
        let buffer = self.venue.buffer_minutes;
        let (Some(before), Some(repeat)) = (before, order.request.repeat) else { return Ok(None) };
        if !before.widened(buffer).overlaps(time) {
            return Ok(None);
        }
        let overlap = Error::invalid(format!(
            "The series overlaps itself: a booking of {} on {} reaches into the next{}. Make them shorter, or repeat less often.",
            hours_in_words(order.minutes),
            self.venue.clock.date(before.start),
            self.counting_the_buffer()
        ));
        let always_overlaps = order.minutes + buffer > repeat.days() * 24 * 60;
        if always_overlaps { Err(overlap) } else { Ok(Some(overlap)) }
    }

    /// The refusal of a whole order, of which `possible` dates could have been booked.
    fn nothing_booked(&self, cause: Error, conflicts: &[Conflict<'_>], possible: usize) -> Error {
        let count = conflicts.len();
        let all = count + possible;
        if all == 1 {
            return cause;
        }
        let day = |conflict: &Conflict<'_>| self.venue.clock.date(conflict.candidate.time.start);
        let days = list_some(conflicts.iter().map(day));
        let message =
            format!("Nothing was booked: {count} of the {all} cannot be ({days}). {cause}");
        let refusal = Error::new(cause.kind(), message);
        if possible == 0 {
            return refusal;
        }
        refusal.with_advice(Advice::SkipConflicts)
    }
}

fn total(dates: &[Planned], new_price: Money) -> Result<Money, Error> {
    let price = |date: &Planned| match date {
        Planned::New(_) => new_price,
        Planned::Held(booking) => booking.price,
    };
    let currency = dates.first().map_or(new_price, price).currency();
    Money::sum(currency, dates.iter().map(price))
}

fn ensure_within(plan: &Plan, max_price: Option<Money>) -> Result<(), Error> {
    let total = plan.total;
    let Some(max_price) = max_price.filter(|max| plan.new_count() > 0 && total.exceeds(*max))
    else {
        return Ok(());
    };
    let message = format!(
        "It would cost {total} ({} cents), more than the limit of {}. Nothing was booked.",
        total.minor(),
        max_price.minor()
    );
    // Models fill optional numbers in with 0.
    let advice =
        if max_price.minor() <= 0 { Advice::RemovePriceLimit } else { Advice::CheckPriceLimit };
    Err(Error::new(ErrorKind::NotAgreed, message).with_advice(advice))
}
