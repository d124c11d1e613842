//! Planning a booking: what would be booked and at what price, or why nothing can be. Nothing is
//! written here.

use jiff::Timestamp;

use super::{
    dates::{Conflict, Dates, PlannedDate},
    request::ParsedRequest,
};
use crate::{Advice, Desk, Error, ErrorKind, Money, name::list_some, store::Transaction};

/// What a request would book.
pub(super) struct Plan {
    /// Whose bookings they are.
    pub(super) member: String,
    /// The price of one new booking.
    pub(super) price: Money,
    pub(super) total: Money,
    pub(super) dates: Vec<PlannedDate>,
    pub(super) skipped: Vec<Skipped>,
    /// The series of the same pattern that has some of these dates already.
    pub(super) earlier_series: Option<String>,
}

impl Plan {
    pub(super) fn new_count(&self) -> usize {
        self.dates.iter().filter(|date| matches!(date, PlannedDate::New(_))).count()
    }
}

/// One of a series that could not be booked.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// When it would have started.
    pub start: Timestamp,
    /// Why not.
    pub reason: String,
}

impl Desk<'_> {
    pub(super) fn plan_booking(
        &self,
        tx: &mut Transaction<'_>,
        request: &ParsedRequest<'_>,
    ) -> Result<Plan, Error> {
        let original = request.original;
        let occurrences = self.occurrences(request.start, original.repeat, original.count)?;
        let member = self.on_behalf_of(tx, original.member.as_deref())?;
        let tier = self.tier_of(&member)?;
        let price = request.room.price(tier, request.minutes);

        let dates = self.sort_dates(tx, request, &member.email, occurrences)?;
        if let Some(first) = dates.conflicts.first()
            && (dates.planned.is_empty() || !original.skip_conflicts)
        {
            let cause = self.refusal(tx, first.candidate, &first.obstacle)?;
            return Err(self.nothing_booked(cause, &dates));
        }

        let plan = Plan {
            member: member.email,
            price,
            total: total_price(&dates.planned, price)?,
            skipped: dates.conflicts.iter().map(|conflict| self.skip(conflict)).collect(),
            dates: dates.planned,
            earlier_series: dates.earlier_series,
        };
        if let Some(limit) = original.max_price {
            ensure_price_within(limit, &plan)?;
        }
        Ok(plan)
    }

    fn skip(&self, conflict: &Conflict<'_>) -> Skipped {
        let reason = self.reason(conflict.candidate, &conflict.obstacle);
        Skipped { start: conflict.candidate.time.start, reason: reason.to_string() }
    }

    /// The refusal of a whole request, whose first conflict has `cause`.
    fn nothing_booked(&self, cause: Error, dates: &Dates<'_>) -> Error {
        let count = dates.conflicts.len();
        let all = count + dates.planned.len();
        if all == 1 {
            return cause;
        }
        let starts = dates.conflicts.iter().map(|conflict| conflict.candidate.time.start);
        let days = list_some(starts.map(|start| self.venue.clock.date(start)));
        let message =
            format!("Nothing was booked: {count} of the {all} cannot be ({days}). {cause}");
        let refusal = Error::new(cause.kind(), message);
        if dates.planned.is_empty() { refusal } else { refusal.with_advice(Advice::SkipConflicts) }
    }
}

/// A booking that exists counts at the price that it was made for.
fn total_price(dates: &[PlannedDate], new_price: Money) -> Result<Money, Error> {
    let price_of = |date: &PlannedDate| match date {
        PlannedDate::New(_) => new_price,
        PlannedDate::Existing(booking) => booking.price,
    };
    let currency = dates.first().map_or(new_price, price_of).currency();
    Money::sum(currency, dates.iter().map(price_of))
}

fn ensure_price_within(limit: Money, plan: &Plan) -> Result<(), Error> {
    let total = plan.total;
    if plan.new_count() == 0 || !total.exceeds(limit) {
        return Ok(());
    }
    let message = format!(
        "It would cost {total} ({} cents), more than the limit of {}. Nothing was booked.",
        total.minor(),
        limit.minor()
    );
    // Models fill optional numbers in with 0.
    let advice =
        if limit.minor() <= 0 { Advice::RemovePriceLimit } else { Advice::CheckPriceLimit };
    Err(Error::new(ErrorKind::NotAgreed, message).with_advice(advice))
}
