//! Finding a free room, or failing that the nearest alternatives.

mod query;
mod search;
mod suitable;

use jiff::{ToSpan, civil::Date};

use self::query::Query;
pub use self::search::{Found, Offer, Search};
use super::{Desk, join_notes, rules::Candidate};
use crate::{Error, Interval, Room, name::list_some, store::Transaction, time::MINUTES_PER_DAY};

const MAX_OFFERS: usize = 6;
/// How many days away an offer may be.
const MAX_DAYS_AWAY: i64 = 14;

/// What is free on the first day that has anything.
#[derive(Default)]
struct FreeDay<'a> {
    /// Each room that has time, with its earliest and the earliest after that one.
    by_room: Vec<(&'a Room, Vec<Interval>)>,
    /// A time that can still be booked, though too much of it has gone for it to be an option.
    running: Option<(&'a Room, Interval)>,
}

impl FreeDay<'_> {
    /// The first few offers, and the names of the rooms that are in none of them.
    fn offers(&self, query: &Query<'_>) -> (Vec<Offer>, Vec<&str>) {
        let mut offers = Vec::new();
        let mut left_out = Vec::new();
        for (room, times) in &self.by_room {
            if offers.len() >= MAX_OFFERS {
                left_out.push(room.name.as_str());
            }
            offers.extend(times.iter().map(|time| query.offer(room, *time)));
        }
        offers.truncate(MAX_OFFERS);
        (offers, left_out)
    }
}

impl Desk<'_> {
    /// Finds rooms. Nothing is held for the member.
    pub fn find(&self, search: &Search) -> Result<Found, Error> {
        let (rooms, mismatch_note) = self.suitable_rooms(search)?;
        let query = self.parse_search(search, rooms)?;
        let first_day = query.date.unwrap_or(self.venue.clock.date(self.now));
        let free = self.store.read(|tx| self.first_free_day(tx, &query, first_day))?;
        let (offers, left_out) = free.offers(&query);

        let mut found = Found { more_rooms: left_out.len(), ..Found::default() };
        let rooms_suit = mismatch_note.is_none();
        let mut notes = Vec::from_iter(mismatch_note);
        if offers.is_empty() {
            found.alternatives =
                self.store.read(|tx| self.nearest_offers(tx, &query, first_day))?;
            let why = self.describe_day(first_day, query.rooms.first().copied());
            notes.push(format!("Nothing is free then. {why}"));
        } else if rooms_suit {
            found.options = offers;
        } else {
            found.alternatives = offers;
        }
        if !left_out.is_empty() {
            let count = left_out.len();
            let names = list_some(left_out);
            notes.push(format!("{count} more free then: {names}. Pass `room` to ask for one."));
        }
        notes.extend(self.begun_times_note(&found, &free));
        found.note = join_notes(&notes);
        Ok(found)
    }

    fn first_free_day<'a>(
        &self,
        tx: &mut Transaction<'_>,
        query: &Query<'a>,
        first_day: Date,
    ) -> Result<FreeDay<'a>, Error> {
        let days = if query.date.is_some() { 1 } else { MAX_DAYS_AWAY as usize };
        let mut free = FreeDay::default();
        for day in first_day.series(1.day()).take(days) {
            let window = query.window(day, &self.venue.clock);
            for &room in &query.rooms {
                let times = self.free_times(tx, Candidate::new(room, window), query.minutes)?;
                let first_whole = times.partition_point(|time| !self.is_still_whole(*time));
                let (running, whole) = times.split_at(first_whole);
                if free.running.is_none() {
                    free.running = running.last().map(|time| (room, *time));
                }
                if let Some(first) = whole.first() {
                    let mut earliest = vec![*first];
                    earliest.extend(whole.iter().find(|time| time.start >= first.end));
                    free.by_room.push((room, earliest));
                }
            }
            if !free.by_room.is_empty() {
                break;
            }
        }
        Ok(free)
    }

    /// Each room's nearest free times before and after the window on `day`, the nearest of all
    /// first.
    fn nearest_offers(
        &self,
        tx: &mut Transaction<'_>,
        query: &Query<'_>,
        day: Date,
    ) -> Result<Vec<Offer>, Error> {
        let window = query.window(day, &self.venue.clock);
        let mut offers = Vec::new();
        for days in [1, MAX_DAYS_AWAY] {
            let around = window.widened(days * MINUTES_PER_DAY);
            for &room in &query.rooms {
                let mut times = self.free_times(tx, Candidate::new(room, around), query.minutes)?;
                times.retain(|time| self.is_still_whole(*time));
                let before = times.iter().rfind(|time| time.start < window.start);
                let after = times.iter().find(|time| time.start >= window.start);
                for time in before.into_iter().chain(after) {
                    offers.push(query.offer(room, *time));
                }
            }
            if !offers.is_empty() {
                break;
            }
        }
        offers.sort_by_key(|offer| {
            let too_early = window.start.duration_since(offer.time.start);
            let too_late = offer.time.end.duration_since(window.end);
            too_early.max(too_late)
        });
        offers.truncate(MAX_OFFERS);
        Ok(offers)
    }

    fn begun_times_note(&self, found: &Found, free: &FreeDay<'_>) -> Option<String> {
        let mut offers = found.options.iter().chain(&found.alternatives);
        if offers.any(|offer| offer.time.start < self.now) {
            return Some("Some of these have begun already, and cost the full price.".to_owned());
        }
        let (room, time) = free.running?;
        let left = Interval { start: self.now, end: time.end };
        Some(format!(
            "To start at once, {} can also be booked from {}, at the full price, \
             with {} minutes left.",
            room.name,
            self.venue.clock.rfc3339(time.start),
            left.minutes()
        ))
    }

    /// What may explain that nothing is free on `day`.
    fn describe_day(&self, day: Date, room: Option<&Room>) -> String {
        let whole_day = self.venue.clock.day(day);
        if whole_day.start >= self.bookable().end {
            return self.too_far_ahead().to_string();
        }
        if let Some(room) = room
            && let Some(closure) = self.venue.closure_during(&room.name, whole_day)
        {
            return closure.to_string();
        }
        let weekday = self.venue.clock.weekday(whole_day.start);
        format!("The venue's hours on {weekday}s: {}.", self.venue.hours_on(day))
    }
}
