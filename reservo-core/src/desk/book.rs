//! Booking a room, once or as a series.

use jiff::{Timestamp, ToSpan, civil::Weekday};

use super::Desk;
use crate::{
    Booking, Error, ErrorKind, Interval, Money, Room, booking::check_title, random, store::Ledger,
};

const MOST_IN_A_SERIES: u32 = 366;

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

/// How a series repeats. It keeps its local time across a clock change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeat {
    /// Every day.
    Daily,
    /// Monday to Friday.
    Weekdays,
    /// On the same day of the week.
    Weekly,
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
    /// What is newly owed, if some were there already and some were not.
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

/// One start of a series, and why it is none if the clocks skip or repeat its local time.
type Occurrence = (Timestamp, Result<(), Error>);

impl Desk<'_> {
    /// Books a room at the member's own tier. Asking again returns the first bookings.
    pub fn book(&self, request: &BookingRequest) -> Result<Booked, Error> {
        let venue = self.venue;
        let (room, minutes) = (venue.room(&request.room)?, venue.slots.length(request.hours)?);
        let first = venue.clock.read_instant("start", &request.start)?;
        let occurrences = self.occurrences(first, request)?;
        let title = check_title(request.title.as_deref().unwrap_or_default())?;

        self.store.write(|ledger| {
            let member = self.on_behalf_of(ledger, request.member.as_deref())?;
            let price = room.price(self.tier_of(&member)?, minutes);
            let mut series = (occurrences.len() > 1).then(|| random::id("se_")).transpose()?;
            let (mut bookings, mut refused, mut added) = (Vec::<Booking>::new(), Vec::new(), 0);
            for (start, exists) in occurrences {
                let time = Interval::lasting(start, minutes);
                let in_the_way = self.in_the_way(ledger, room, time, None)?;
                // This comes first, so that a retry works even once its time has begun.
                if let Some(made) = in_the_way.iter().find(|it| it.time == time && it.member == member.email) {
                    series = series.map(|new| made.series.clone().filter(|_| added == 0).unwrap_or(new));
                    bookings.push(made.clone());
                } else if let Err(why) = exists.and_then(|()| self.check_time(room, time)) {
                    // A first start in the past is a mistake in the date, and no conflict to skip.
                    if start == first && start < self.bookable().start {
                        return Err(why);
                    }
                    refused.push((time, why));
                } else if !in_the_way.is_empty() {
                    refused.push((time, Error::new(ErrorKind::Clash, self.not_free(room, time))));
                } else {
                    let booking = Booking {
                        id: random::id("bk_")?,
                        member: member.email.clone(),
                        room: room.name.clone(),
                        time,
                        title: title.clone(),
                        price,
                        terms: venue.terms.clone(),
                        notice_from: start,
                        series: series.clone(),
                        revision: 0,
                        cancellation: None,
                    };
                    ledger.insert(&booking, &self.member.email, self.now)?;
                    bookings.push(booking);
                    added += 1;
                }
            }
            // An error undoes what was inserted.
            if !refused.is_empty() && (bookings.is_empty() || !request.skip_conflicts) {
                return Err(self.refusal(ledger, room, &refused, bookings.len())?);
            }
            // A single booking that the series takes in is cancelled with the rest of it.
            for booking in bookings.iter_mut().filter(|it| it.series.is_none() && series.is_some()) {
                booking.series.clone_from(&series);
                ledger.join_series(booking)?;
            }
            let (already_booked, old) = (added == 0, bookings.len() - added);
            let owed = Money::sum(price.currency(), std::iter::repeat_n(price, added))?;
            let note = (added > 0 && old > 0).then(|| format!("{old} of these had been booked before; only {owed} is newly owed."));
            let currency = bookings.first().map_or(venue.currency, |it| it.price.currency());
            let total = Money::sum(currency, bookings.iter().map(|it| it.price))?;
            if let Some(most) = request.max_price.filter(|most| !already_booked && total.exceeds(*most)) {
                let message = format!("It would cost {total} ({} cents), more than `max_price_cents` {}. Nothing was booked.", total.minor(), most.minor());
                return Err(Error::new(ErrorKind::NotAgreed, message));
            }
            let skipped = refused.into_iter().map(|(time, why)| Skipped { start: time.start, reason: why.to_string() }).collect();
            Ok(Booked { bookings, total, already_booked, skipped, note })
        })
    }

    fn occurrences(
        &self,
        first: Timestamp,
        request: &BookingRequest,
    ) -> Result<Vec<Occurrence>, Error> {
        let (clock, local) = (&self.venue.clock, self.venue.clock.local(first));
        let is_weekend = |day: Weekday| matches!(day, Weekday::Saturday | Weekday::Sunday);
        let (repeat, count) = match (request.repeat, request.count) {
            (None, None | Some(1)) => return Ok(vec![(first, Ok(()))]),
            (None, Some(_)) => {
                return Err(Error::invalid("`count` needs `repeat`: daily, weekdays or weekly."));
            }
            (Some(Repeat::Weekdays), _) if is_weekend(local.weekday()) => {
                return Err(Error::invalid(format!(
                    "`start` is a {}. A series of weekdays must start on one.",
                    clock.weekday(first)
                )));
            }
            (Some(repeat), Some(count @ 1..=MOST_IN_A_SERIES)) => (repeat, count),
            (Some(_), _) => {
                return Err(Error::invalid(format!(
                    "`repeat` needs `count`: how many bookings in all, from 1 to {MOST_IN_A_SERIES}."
                )));
            }
        };
        let later = local.series(if repeat == Repeat::Weekly { 1.week() } else { 1.day() }).skip(1);
        let later = later.filter(|it| repeat != Repeat::Weekdays || !is_weekend(it.weekday())).map(
            |local| match clock.resolve(local, None) {
                Ok(start) => (start, Ok(())),
                Err(why) => (
                    clock.minutes_into(
                        local.date(),
                        i64::from(local.hour()) * 60 + i64::from(local.minute()),
                    ),
                    Err(why),
                ),
            },
        );
        Ok([(first, Ok(()))].into_iter().chain(later).take(count as usize).collect())
    }

    /// Why nothing was booked. The first clash comes with its alternatives.
    fn refusal(
        &self,
        ledger: &mut Ledger<'_>,
        room: &Room,
        refused: &[(Interval, Error)],
        possible: usize,
    ) -> Result<Error, Error> {
        let Some((time, why)) = refused.first() else {
            return Ok(Error::invalid("Nothing was booked."));
        };
        let first = if why.kind() == ErrorKind::Clash {
            self.clash(ledger, room, *time, None)?
        } else {
            why.clone()
        };
        if refused.len() + possible == 1 {
            return Ok(first);
        }
        let days: Vec<String> = refused
            .iter()
            .take(12)
            .map(|(time, _)| self.venue.clock.date(time.start).to_string())
            .collect();
        let (count, all) = (refused.len(), refused.len() + possible);
        let more = if count > days.len() { ", …" } else { "" };
        let advice =
            if possible > 0 { " To book the others, pass `skip_conflicts: true`." } else { "" };
        Ok(Error::new(
            first.kind(),
            format!(
                "Nothing was booked: {count} of the {all} cannot be ({}{more}). {first}{advice}",
                days.join(", ")
            ),
        ))
    }
}
