//! Booking a room, once or as a series: first a [plan] is made, and then it is written.

mod plan;

use jiff::Timestamp;

use self::plan::{Order, Plan, Planned};
use super::{Desk, Repeat};
use crate::{
    Booking, Error, Interval, Money, booking::check_title, random, store::Transaction,
    time::whole_second,
};

/// What a member asks for, as they wrote it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct BookingRequest {
    /// The room.
    pub room: String,
    /// When: venue time, or an instant with an offset.
    pub start: String,
    /// For how long, in elapsed time.
    pub hours: f64,
    /// What for.
    pub title: Option<String>,
    /// How it repeats, if it is a series.
    pub repeat: Option<Repeat>,
    /// How many bookings the series has, the first included.
    pub count: Option<u32>,
    /// Book those of the series that can be booked, and not all or nothing.
    pub skip_conflicts: bool,
    /// Refuse if it would cost more than this in all.
    pub max_price: Option<Money>,
    /// For an operator: whom to book for.
    pub member: Option<String>,
}

impl BookingRequest {
    /// A request with nothing optional.
    pub fn new(room: impl Into<String>, start: impl Into<String>, hours: f64) -> Self {
        Self { room: room.into(), start: start.into(), hours, ..Self::default() }
    }
}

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
    /// Books a room at the member's own tier. Asking again returns the first bookings.
    pub fn book(&self, request: &BookingRequest) -> Result<Booked, Error> {
        let order = self.read_order(request)?;
        let title = check_title(request.title.as_deref().unwrap_or_default())?;
        self.store.write(|tx| {
            let plan = self.plan(tx, &order)?;
            self.commit(tx, &order, plan, &title)
        })
    }

    fn read_order<'a>(&'a self, request: &'a BookingRequest) -> Result<Order<'a>, Error> {
        let room = self.venue.room(&request.room)?;
        let order = |first, minutes| Order { request, room, first, minutes };
        let can_book = |order: Order<'_>| self.store.read(|tx| self.plan(tx, &order)).is_ok();

        let slots = self.venue.slots;
        let Some(minutes) = slots.exact_length(request.hours) else {
            let first = self.venue.clock.read_instant("start", &request.start).ok();
            let fits = |minutes| first.is_some_and(|first| can_book(order(first, minutes)));
            return Err(slots.wrong_length(request.hours, fits));
        };
        let first = self.read_start(&request.start, |first| can_book(order(first, minutes)))?;
        Ok(order(first, minutes))
    }

    fn commit(
        &self,
        tx: &mut Transaction<'_>,
        order: &Order<'_>,
        plan: Plan,
        title: &str,
    ) -> Result<Booked, Error> {
        let series = self.series_for(tx, order, &plan)?;
        let added = plan.new_count();
        let mut bookings = Vec::new();
        for planned in &plan.dates {
            let booking = match planned {
                Planned::New(time) => {
                    let mut booking = self.new_booking(order, &plan, *time, title)?;
                    join(&mut booking, series.as_deref());
                    tx.insert(&booking, &self.member.email, self.now)?;
                    booking
                }
                // A single booking that the series takes in is cancelled with the rest of it.
                Planned::Held(booking) if booking.series.is_none() && series.is_some() => {
                    let mut booking = Booking::clone(booking);
                    join(&mut booking, series.as_deref());
                    tx.join_series(&booking)?;
                    booking
                }
                Planned::Held(booking) => Booking::clone(booking),
            };
            bookings.push(booking);
        }

        let mut notes = Vec::new();
        let held = bookings.len() - added;
        if added > 0 && held > 0 {
            let owed = plan.price.times(added as i64, 1);
            notes.push(format!(
                "{held} of these had been booked before; only {owed} is newly owed."
            ));
        }
        notes.extend(self.cancellation_warning(&bookings));
        Ok(Booked {
            bookings,
            total: plan.total,
            already_booked: added == 0,
            skipped: plan.skipped,
            note: (!notes.is_empty()).then(|| notes.join(" ")),
        })
    }

    /// The series that the order goes on with, or a new one if some of its dates need one.
    fn series_for(
        &self,
        tx: &mut Transaction<'_>,
        order: &Order<'_>,
        plan: &Plan,
    ) -> Result<Option<String>, Error> {
        let Some(pattern) = order.pattern().filter(|_| order.request.count > Some(1)) else {
            return Ok(None);
        };
        if plan.earlier_series.is_some() || plan.dates.iter().all(Planned::is_in_a_series) {
            return Ok(plan.earlier_series.clone());
        }
        let id = random::id("se_")?;
        tx.insert_series(&id, &pattern)?;
        Ok(Some(id))
    }

    fn new_booking(
        &self,
        order: &Order<'_>,
        plan: &Plan,
        time: Interval,
        title: &str,
    ) -> Result<Booking, Error> {
        Ok(Booking {
            id: random::id("bk_")?,
            member: plan.member.clone(),
            room: order.room.name.clone(),
            time,
            title: title.to_owned(),
            price: plan.price,
            terms: self.venue.terms.clone(),
            notice_from: time.start,
            series: None,
            revision: 0,
            cancellation: None,
            changed_at: whole_second(self.now),
            occurrence: None,
            utc_offset: Some(self.venue.clock.utc_offset(time.start)),
            slot_minutes: self.venue.slots.minutes,
            shortest_minutes: self.venue.slots.shortest,
        })
    }

    /// Says so if the first of `bookings` that is not over can no longer be cancelled for free.
    fn cancellation_warning(&self, bookings: &[Booking]) -> Option<String> {
        let next = bookings.iter().find(|booking| booking.time.end > self.now)?;
        let fee = next.price.minus(self.venue.refund(next, self.now));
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

fn join(booking: &mut Booking, series: Option<&str>) {
    booking.series = series.map(str::to_owned);
    booking.occurrence = series.map(|_| booking.time.start);
}
