//! Committing a plan: writing its bookings, and saying what came of it.

use super::{
    dates::PlannedDate,
    plan::{Plan, Skipped},
    request::ParsedRequest,
};
use crate::{
    Booking, Desk, Error, Interval, Money, desk::join_notes, random, store::Transaction,
    time::whole_second,
};

/// What a request to book came to.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Booked {
    /// The bookings, those that were there already included.
    pub bookings: Vec<Booking>,
    /// What they cost together.
    pub total: Money,
    /// Whether all were there already, so that nothing was booked or charged now.
    pub already_booked: bool,
    /// Those of a series that could not be booked.
    pub skipped: Vec<Skipped>,
    /// What to tell the member: what is newly owed, and that cancelling already costs something.
    pub note: Option<String>,
}

impl Desk<'_> {
    pub(super) fn commit_booking(
        &self,
        tx: &mut Transaction<'_>,
        request: &ParsedRequest<'_>,
        plan: Plan,
    ) -> Result<Booked, Error> {
        let series = find_or_insert_series(tx, request, &plan)?;
        let mut bookings = Vec::new();
        for date in &plan.dates {
            let booking = match date {
                PlannedDate::New(time) => {
                    let booking = self.new_booking(request, &plan, *time, series.as_deref())?;
                    tx.insert(&booking, &self.member.email, self.now)?;
                    booking
                }
                PlannedDate::Existing(booking) => join_series(tx, booking, series.as_deref())?,
            };
            bookings.push(booking);
        }

        let mut notes = Vec::new();
        notes.extend(newly_owed_note(&plan));
        notes.extend(self.cancellation_warning(&bookings));
        Ok(Booked {
            bookings,
            total: plan.total,
            already_booked: plan.new_count() == 0,
            skipped: plan.skipped,
            note: join_notes(&notes),
        })
    }

    fn new_booking(
        &self,
        request: &ParsedRequest<'_>,
        plan: &Plan,
        time: Interval,
        series: Option<&str>,
    ) -> Result<Booking, Error> {
        Ok(Booking {
            id: random::id("bk_")?,
            member: plan.member.clone(),
            room: request.room.name.clone(),
            time,
            title: request.title().to_owned(),
            price: plan.price,
            terms: self.venue.terms.clone(),
            notice_from: time.start,
            series: series.map(str::to_owned),
            revision: 0,
            cancellation: None,
            changed_at: whole_second(self.now),
            occurrence: series.is_some().then_some(time.start),
            utc_offset: Some(self.venue.clock.utc_offset(time.start)),
            slot_minutes: self.venue.slots.minutes,
            shortest_minutes: self.venue.slots.shortest,
        })
    }

    /// Says so if the first of `bookings` that is not over can no longer be cancelled for free.
    fn cancellation_warning(&self, bookings: &[Booking]) -> Option<String> {
        let next = bookings.iter().find(|booking| booking.time.end > self.now)?;
        let refund = self.venue.refund(next, self.now);
        let fee = next.price.minus(refund);
        if fee.minor() == 0 {
            return None;
        }
        let which = match bookings {
            [_] => "it".to_owned(),
            _ => format!("the one on {}", self.venue.clock.date(next.time.start)),
        };
        let share = if fee == next.price { "its whole price" } else { "part of its price" };
        Some(format!("Cancelling {which} already costs {share}, a fee of {fee}. Tell the user."))
    }
}

/// The id of the series that the request continues, or of a new one if some of its dates need one.
fn find_or_insert_series(
    tx: &mut Transaction<'_>,
    request: &ParsedRequest<'_>,
    plan: &Plan,
) -> Result<Option<String>, Error> {
    let Some(pattern) = request.pattern() else { return Ok(None) };
    if request.original.count.unwrap_or(1) <= 1 {
        return Ok(None);
    }
    if plan.earlier_series.is_some() || plan.dates.iter().all(PlannedDate::is_in_a_series) {
        return Ok(plan.earlier_series.clone());
    }
    let id = random::id("se_")?;
    tx.insert_series(&id, &pattern)?;
    Ok(Some(id))
}

/// A single booking on one of the dates joins `series`, so that it is cancelled with the rest.
fn join_series(
    tx: &mut Transaction<'_>,
    booking: &Booking,
    series: Option<&str>,
) -> Result<Booking, Error> {
    let mut booking = booking.clone();
    if let Some(series) = series
        && booking.series.is_none()
    {
        booking.series = Some(series.to_owned());
        booking.occurrence = Some(booking.time.start);
        tx.join_series(&booking)?;
    }
    Ok(booking)
}

/// Says so if only a part of the total is charged now.
fn newly_owed_note(plan: &Plan) -> Option<String> {
    let added = plan.new_count();
    let held = plan.dates.len() - added;
    if added == 0 || held == 0 {
        return None;
    }
    let owed = plan.price.times(added as i64, 1);
    Some(format!("{held} of these had been booked before; only {owed} is newly owed."))
}
