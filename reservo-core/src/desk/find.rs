//! Finding a free room.

use jiff::{ToSpan, civil::Date};

use super::{Desk, given};
use crate::{
    Error, Interval, Money, Room, error::Said, name::fold, store::Ledger, time::minute_of_day,
};

const MOST_OFFERS: usize = 6;
/// How many days away an offer may be.
const DAYS: i64 = 14;

/// What is wanted, as the member wrote it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Search {
    /// For how long.
    pub hours: f64,
    /// On which day. By default, the first that has room.
    pub date: Option<String>,
    /// The earliest start, as a time of day.
    pub from: Option<String>,
    /// The latest end, as a time of day.
    pub to: Option<String>,
    /// For how many.
    pub people: Option<i64>,
    /// What the room must have.
    pub amenities: Vec<String>,
}

impl Search {
    /// A search for any room, as soon as possible.
    pub fn new(hours: f64) -> Self {
        Self { hours, ..Self::default() }
    }
}

/// A room that is free for a time, at the member's own price.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The room.
    pub room: String,
    /// When.
    pub time: Interval,
    /// What it costs.
    pub price: Money,
}

/// What a search came to.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Found {
    /// A few that fit, cheapest first.
    pub options: Vec<Offer>,
    /// If none fits, those that come nearest.
    pub alternatives: Vec<Offer>,
    /// Why none fits, or what to mind about those that do.
    pub note: Option<String>,
}

impl Desk<'_> {
    /// Finds rooms. Nothing is held for the member.
    pub fn find(&self, search: &Search) -> Result<Found, Error> {
        let (venue, clock) = (self.venue, &self.venue.clock);
        let (minutes, tier) = (venue.slots.length(search.hours)?, self.tier_of(&self.member)?);
        let date = given(&search.date).map(|date| clock.read_date("date", date)).transpose();
        let date = date.map_err(|why| {
            Error::invalid(format!("{why} Today is {}.", clock.format(self.now, "%A %F")))
        })?;
        if let Some(date) = date.filter(|date| *date < clock.date(self.now)) {
            return Err(self.in_the_past(date));
        }
        let (from, to) =
            (time_of_day("from", &search.from)?.unwrap_or(0), time_of_day("to", &search.to)?);
        if to.is_some_and(|to| to > from && to - from < minutes) {
            return Err(Error::invalid(
                "There is less time than `hours` between `from` and `to`. `to` is the latest end, not the latest start.",
            ));
        }
        let window = |day: Date| {
            let last_start = || crate::time::shift(clock.day(day).end, minutes - 1);
            // An end that is not after the start lies in the next day.
            let end = to.map_or_else(last_start, |to| {
                clock.minutes_into(day, if to > from { to } else { to + 1440 })
            });
            Interval { start: clock.minutes_into(day, from), end }
        };
        let offer = |room: &Room, time| Offer {
            room: room.name.clone(),
            time,
            price: room.price(tier, minutes),
        };
        let (rooms, mismatch) = self.suitable(search);
        let first_day = date.unwrap_or(clock.date(self.now));

        self.store.read(|ledger| {
            let mut offers = Vec::new();
            for day in
                first_day.series(1.day()).take(if date.is_some() { 1 } else { DAYS as usize })
            {
                for room in &rooms {
                    if offers.len() < MOST_OFFERS {
                        // The earliest time, and the earliest after that one.
                        let free = self.free_times(ledger, room, window(day), minutes, None)?;
                        let second = free.iter().find(|it| it.start >= free[0].end);
                        offers.extend(
                            free.first().into_iter().chain(second).map(|time| offer(room, *time)),
                        );
                    }
                }
                if !offers.is_empty() {
                    break;
                }
            }
            offers.truncate(MOST_OFFERS);
            if !offers.is_empty() && mismatch.is_none() {
                let has_begun = offers.iter().any(|offer| offer.time.start < self.now);
                let note = has_begun.then(|| {
                    "Some of these have begun already, and cost the full price.".to_owned()
                });
                return Ok(Found { options: offers, alternatives: Vec::new(), note });
            }
            let mut notes: Vec<String> = mismatch.into_iter().collect();
            if offers.is_empty() {
                offers = self
                    .nearest(ledger, &rooms, window(first_day), minutes)?
                    .into_iter()
                    .map(|(room, time)| offer(room, time))
                    .collect();
                notes.push(format!(
                    "Nothing is free then. {}",
                    self.about(first_day, rooms.first().copied())
                ));
            }
            Ok(Found { options: Vec::new(), alternatives: offers, note: Some(notes.join(" ")) })
        })
    }

    /// The rooms that suit, cheapest first. If none does, those that come nearest, and a note of that.
    fn suitable(&self, search: &Search) -> (Vec<&Room>, Option<String>) {
        let wanted: std::collections::HashSet<String> =
            search.amenities.iter().map(|it| fold(it)).filter(|it| !it.is_empty()).collect();
        let shortfall = |room: &Room| {
            let has: std::collections::HashSet<String> =
                room.amenities.iter().map(|it| fold(it)).collect();
            (
                search.people.unwrap_or(0).saturating_sub(room.capacity).max(0),
                wanted.len() - has.intersection(&wanted).count(),
            )
        };
        let mut rooms: Vec<_> =
            self.venue.rooms().iter().map(|room| (shortfall(room), room)).collect();
        let least = rooms.iter().map(|(shortfall, _)| *shortfall).min().unwrap_or_default();
        rooms.retain(|(shortfall, _)| *shortfall == least);
        rooms.sort_by_key(|(_, room)| (room.rate.minor(), room.capacity));
        let note = (least != (0, 0)).then(|| {
            let (rooms, all) = (self.venue.rooms(), self.venue.rooms().iter().flat_map(|room| &room.amenities));
            let amenities: Vec<&str> = all.map(String::as_str).collect::<std::collections::BTreeSet<_>>().into_iter().take(50).collect();
            let largest = rooms.iter().map(|room| room.capacity).max().unwrap_or_default();
            let amenities = if amenities.is_empty() { "none".to_owned() } else { amenities.join(", ") };
            format!("No room has all that was asked for. The largest holds {largest}; the amenities are: {amenities}.")
        });
        (rooms.into_iter().map(|(_, room)| room).collect(), note)
    }

    /// Each room's nearest free times before and after `window`, the nearest of all first.
    fn nearest<'r>(
        &self,
        ledger: &mut Ledger<'_>,
        rooms: &[&'r Room],
        window: Interval,
        minutes: i64,
    ) -> Result<Vec<(&'r Room, Interval)>, Error> {
        let distance = |time: &Interval| {
            window.start.duration_since(time.start).max(time.end.duration_since(window.end))
        };
        let mut found = Vec::new();
        for days in [1, DAYS] {
            for room in rooms {
                let free =
                    self.free_times(ledger, room, window.widened(days * 24 * 60), minutes, None)?;
                let (before, after) =
                    free.split_at(free.partition_point(|time| time.start < window.start));
                found.extend(
                    before.last().into_iter().chain(after.first()).map(|time| (*room, *time)),
                );
            }
            if !found.is_empty() {
                break;
            }
        }
        found.sort_by_key(|(_, time)| distance(time));
        found.truncate(MOST_OFFERS);
        Ok(found)
    }

    fn about(&self, day: Date, room: Option<&Room>) -> String {
        let whole = self.venue.clock.day(day);
        match room.and_then(|room| self.venue.closure_during(room, whole)) {
            _ if whole.start >= self.bookable().end => self.too_far_ahead().to_string(),
            Some(closure) => closure.to_string(),
            None => format!(
                "The venue's hours on {}s: {}.",
                self.venue.clock.weekday(whole.start),
                self.venue.hours_on(day)
            ),
        }
    }
}

fn time_of_day(name: &str, text: &Option<String>) -> Result<Option<i64>, Error> {
    let unreadable = |text| {
        Error::invalid(format!(
            "`{name}` cannot be {}. Write a time of day, such as 14:00; the day goes in `date`.",
            Said(text)
        ))
    };
    given(text).map(|text| minute_of_day(text).ok_or_else(|| unreadable(text))).transpose()
}
