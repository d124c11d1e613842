//! Finding a free room.

mod search;
mod suitable;

use jiff::{ToSpan, civil::Date};

pub use self::search::{Found, Offer, Search};
use super::{Desk, non_blank, rules::Candidate};
use crate::{
    Error, Interval, Room, Tier,
    error::Quoted,
    name::list_some,
    store::Transaction,
    time::{add_minutes, minute_of_day},
};

const MAX_OFFERS: usize = 6;
/// How many days away an offer may be.
const DAYS: i64 = 14;

/// A [`Search`] that has been read.
struct Query<'a> {
    rooms: Vec<&'a Room>,
    tier: &'a Tier,
    minutes: i64,
    date: Option<Date>,
    /// In minutes past midnight, as is `to`.
    from: i64,
    to: Option<i64>,
}

/// What is free on the first day that has anything.
#[derive(Default)]
struct Free<'a> {
    /// Each room that has time, with its earliest and the earliest after that one.
    by_room: Vec<(&'a Room, Vec<Interval>)>,
    /// A time that can still be booked, though too much of it has gone for it to be an option.
    running: Option<(&'a Room, Interval)>,
}

impl Query<'_> {
    fn offer(&self, room: &Room, time: Interval) -> Offer {
        Offer { room: room.name.clone(), time, price: room.price(self.tier, self.minutes) }
    }
}

impl Desk<'_> {
    /// Finds rooms. Nothing is held for the member.
    pub fn find(&self, search: &Search) -> Result<Found, Error> {
        let (rooms, mismatch) = self.suitable(search)?;
        let query = self.read_search(search, rooms)?;
        let first_day = query.date.unwrap_or(self.venue.clock.date(self.now));
        let fits = mismatch.is_none();
        let mut notes: Vec<String> = mismatch.into_iter().collect();
        let mut found = Found::default();

        let free = self.store.read(|tx| self.first_free_day(tx, &query, first_day))?;
        let mut offers = Vec::new();
        let mut not_offered = Vec::new();
        for (room, times) in &free.by_room {
            if offers.len() >= MAX_OFFERS {
                not_offered.push(&room.name);
            }
            offers.extend(times.iter().map(|time| query.offer(room, *time)));
        }
        offers.truncate(MAX_OFFERS);

        if offers.is_empty() {
            found.alternatives = self.store.read(|tx| self.nearest(tx, &query, first_day))?;
            let about = self.about(first_day, query.rooms.first().copied());
            notes.push(format!("Nothing is free then. {about}"));
        } else if fits {
            found.options = offers;
        } else {
            found.alternatives = offers;
        }
        if !not_offered.is_empty() {
            found.more_rooms = not_offered.len();
            notes.push(format!(
                "{} more free then: {}. Pass `room` to ask for one.",
                not_offered.len(),
                list_some(not_offered)
            ));
        }
        notes.extend(self.about_begun_times(&found, &free));
        found.note = (!notes.is_empty()).then(|| notes.join(" "));
        Ok(found)
    }

    fn read_search<'a>(
        &'a self,
        search: &Search,
        rooms: Vec<&'a Room>,
    ) -> Result<Query<'a>, Error> {
        let clock = &self.venue.clock;
        let minutes = self.venue.slots.length(search.hours)?;
        let tier = self.tier_of(&self.member)?;
        let date = non_blank(&search.date).map(|date| clock.read_date("date", date)).transpose();
        let date = date.map_err(|why| {
            why.followed_by(format_args!("Today is {}.", clock.format(self.now, "%A %F")))
        })?;
        if let Some(date) = date.filter(|date| *date < clock.date(self.now)) {
            return Err(self.in_the_past(date));
        }
        let from = time_of_day("from", &search.from)?.unwrap_or(0);
        let to = time_of_day("to", &search.to)?;
        if to.is_some_and(|to| to > from && to - from < minutes) {
            return Err(Error::invalid(
                "There is less time than `hours` between `from` and `to`. `to` is the latest end, not the latest start.",
            ));
        }
        Ok(Query { rooms, tier, minutes, date, from, to })
    }

    /// The time on `day` that an offer must lie in.
    fn window(&self, query: &Query<'_>, day: Date) -> Interval {
        let clock = &self.venue.clock;
        let end = match query.to {
            None => add_minutes(clock.day(day).end, query.minutes - 1),
            Some(to) if to > query.from => clock.minutes_into(day, to),
            // An end that is not after the start lies in the next day.
            Some(to) => clock.minutes_into(day, to + 24 * 60),
        };
        Interval { start: clock.minutes_into(day, query.from), end }
    }

    fn first_free_day<'a>(
        &self,
        tx: &mut Transaction<'_>,
        query: &Query<'a>,
        first_day: Date,
    ) -> Result<Free<'a>, Error> {
        let days = if query.date.is_some() { 1 } else { DAYS as usize };
        let mut free = Free::default();
        for day in first_day.series(1.day()).take(days) {
            for &room in &query.rooms {
                let within = Candidate { room, time: self.window(query, day), moving: None };
                let times = self.free_times(tx, within, query.minutes)?;
                let begun = times.partition_point(|time| !self.is_still_whole(*time));
                let (running, whole) = times.split_at(begun);
                free.running = free.running.or(running.last().map(|time| (room, *time)));
                if let Some(first) = whole.first() {
                    let second = whole.iter().find(|time| time.start >= first.end);
                    free.by_room.push((room, [first].into_iter().chain(second).copied().collect()));
                }
            }
            if !free.by_room.is_empty() {
                break;
            }
        }
        Ok(free)
    }

    /// Each room's nearest free times before and after the window on `day`, the nearest of all first.
    fn nearest(
        &self,
        tx: &mut Transaction<'_>,
        query: &Query<'_>,
        day: Date,
    ) -> Result<Vec<Offer>, Error> {
        let window = self.window(query, day);
        let mut offers = Vec::new();
        for days in [1, DAYS] {
            for &room in &query.rooms {
                let within = Candidate { room, time: window.widened(days * 24 * 60), moving: None };
                let mut free = self.free_times(tx, within, query.minutes)?;
                free.retain(|time| self.is_still_whole(*time));
                let (before, after) =
                    free.split_at(free.partition_point(|time| time.start < window.start));
                let neighbours = before.last().into_iter().chain(after.first());
                offers.extend(neighbours.map(|time| query.offer(room, *time)));
            }
            if !offers.is_empty() {
                break;
            }
        }
        offers.sort_by_key(|Offer { time, .. }| {
            window.start.duration_since(time.start).max(time.end.duration_since(window.end))
        });
        offers.truncate(MAX_OFFERS);
        Ok(offers)
    }

    fn about_begun_times(&self, found: &Found, free: &Free<'_>) -> Option<String> {
        let mut offers = found.options.iter().chain(&found.alternatives);
        if offers.any(|offer| offer.time.start < self.now) {
            return Some("Some of these have begun already, and cost the full price.".to_owned());
        }
        let (room, time) = free.running?;
        Some(format!(
            "To start at once, {} can also be booked from {}, at the full price, with {} minutes left.",
            room.name,
            self.venue.clock.rfc3339(time.start),
            Interval { start: self.now, ..time }.minutes()
        ))
    }

    fn about(&self, day: Date, room: Option<&Room>) -> String {
        let whole = self.venue.clock.day(day);
        match room.and_then(|room| self.venue.closure_during(&room.name, whole)) {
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
            Quoted(text)
        ))
    };
    non_blank(text).map(|text| minute_of_day(text).ok_or_else(|| unreadable(text))).transpose()
}
