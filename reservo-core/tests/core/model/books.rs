//! What should be booked and owed, by the rules in `docs/reservo.md`.

use jiff::{Timestamp, ToSpan, civil::Weekday};
use reservo_core::{Interval, Repeat};

use super::{
    settings::{Settings, half_hours, instant, lasting, madrid, minutes},
    steps::Series,
};

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub room: usize,
    pub start: Timestamp,
    pub minutes: i64,
    pub series: Option<Series>,
}

#[derive(Debug, Clone)]
pub struct Held {
    pub id: String,
    pub room: usize,
    pub time: Interval,
    pub price: i64,
    pub notice_from: Timestamp,
    /// The slot length when it was made.
    pub slot: i64,
    pub place: Option<Place>,
}

/// Where a booking belongs in a series.
#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub series: usize,
    pub pattern: (Repeat, usize, i64),
    pub date: Timestamp,
}

/// One date of an order that can be had: one that is held already, or a new one.
pub enum Date {
    Held(usize),
    New(Interval),
}

pub struct Books {
    pub settings: Settings,
    pub now: Timestamp,
    pub held: Vec<Held>,
}

impl Order {
    pub fn pattern(&self) -> Option<(Repeat, usize, i64)> {
        Some((self.series?.repeat, self.room, self.minutes))
    }

    pub fn has_date(&self, start: Timestamp) -> bool {
        self.starts().contains(&Some(start))
    }

    /// None for a date whose local time the clocks skip or repeat.
    fn starts(&self) -> Vec<Option<Timestamp>> {
        let Some(Series { repeat, count, .. }) = self.series else { return vec![Some(self.start)] };
        let step = if repeat == Repeat::Weekly { 7 } else { 1 };
        let days = madrid().to_datetime(self.start).series(step.days()).skip(1);
        let later = days.filter(|day| repeat != Repeat::Weekdays || !is_weekend(day.weekday()));
        [Some(self.start)].into_iter().chain(later.map(instant)).take(count as usize).collect()
    }
}

fn is_weekend(day: Weekday) -> bool {
    matches!(day, Weekday::Saturday | Weekday::Sunday)
}

impl Books {
    /// The dates that `order` comes to, unless it is refused.
    pub fn dates(&self, order: &Order) -> Option<Vec<Date>> {
        let repeat = order.series.map(|series| series.repeat);
        let first_day = madrid().to_datetime(order.start).weekday();
        if !self.settings.offers_length(order.minutes)
            || repeat == Some(Repeat::Weekdays) && is_weekend(first_day)
        {
            return None;
        }
        let mut dates = Vec::new();
        let mut last_new = None;
        for start in order.starts() {
            let time = start.map(|start| lasting(start, order.minutes));
            if let Some(index) = time.and_then(|time| self.held_for(order, time)) {
                dates.push(Date::Held(index));
                continue;
            }
            let overlaps_itself =
                time.zip(last_new).is_some_and(|(time, last)| self.clash(time, last));
            match time.filter(|time| !overlaps_itself && self.can_take(order.room, *time, "")) {
                Some(time) => {
                    dates.push(Date::New(time));
                    last_new = Some(time);
                }
                None if start == Some(order.start) && self.is_past(order.start) => return None,
                None if overlaps_itself && order.minutes + self.settings.buffer > 1440 => {
                    return None;
                }
                None if order.series.is_some_and(|series| series.skip_conflicts) => {}
                None => return None,
            }
        }
        Some(dates).filter(|dates| !dates.is_empty())
    }

    /// The booking that a series of the same pattern made for `time`, or else the one that is
    /// there.
    fn held_for(&self, order: &Order, time: Interval) -> Option<usize> {
        let was_made_for_it = |held: &Held| {
            held.place.is_some_and(|place| {
                Some(place.pattern) == order.pattern() && place.date == time.start
            })
        };
        let is_there = |held: &Held| held.room == order.room && held.time == time;
        self.held.iter().position(was_made_for_it).or_else(|| self.held.iter().position(is_there))
    }

    /// What `old` becomes in `room` at `time`, unless that is refused.
    pub fn changed(&self, old: &Held, room: usize, time: Interval) -> Option<Held> {
        if (room, time) == (old.room, old.time) {
            return Some(old.clone());
        }
        let length = time.minutes();
        let delay = time.start.duration_since(old.time.start).as_mins();
        let gives_back = room == old.room
            && (delay >= 0 && time.end <= old.time.end)
            && (delay % old.slot == 0 || self.settings.is_slot_start(time.start));
        let is_good_length = length == old.time.minutes()
            || self.settings.offers_length(length)
            || gives_back && length > 0 && length % old.slot == 0;
        let is_allowed = if old.time.start <= self.now {
            let added = Interval { start: old.time.end, ..time };
            (room == old.room && delay == 0 && time.end >= self.now)
                && (gives_back || self.settings.is_open(added) && self.is_free(room, time, &old.id))
        } else {
            gives_back || self.can_take(room, time, &old.id)
        };
        (is_good_length && is_allowed).then(|| self.priced(old, room, time))
    }

    fn priced(&self, old: &Held, room: usize, time: Interval) -> Held {
        let is_closed = !self.settings.is_open(old.time);
        let today = self.settings.price(room, time.minutes());
        let price = match time.minutes() - old.time.minutes() {
            longer if longer > 0 || room != old.room => today,
            0 => old.price,
            _ if is_closed => share(old.price, time.minutes(), old.time.minutes()),
            _ => today.min(old.price),
        };
        let new = Held { room, time, price, notice_from: time.start, ..old.clone() };
        if is_closed || self.refund(old) == old.price {
            return new;
        }
        Held { price: price.max(old.price), notice_from: time.start.min(old.notice_from), ..new }
    }

    pub fn can_cancel(&self, held: &Held) -> bool {
        held.time.end > self.now || !self.closed_parts(held).is_empty()
    }

    /// The half hours of `held` in which its room is closed. Only a closure counts once it is over.
    pub fn closed_parts(&self, held: &Held) -> Vec<Interval> {
        let is_closed = |part: &Interval| match held.time.end <= self.now {
            true => self.settings.is_in_closure(part.start),
            false => !self.settings.is_open(*part),
        };
        half_hours(held.time).filter(is_closed).collect()
    }

    pub fn refund(&self, held: &Held) -> i64 {
        let closed = self.closed_parts(held);
        if !closed.is_empty() {
            let open = half_hours(held.time).filter(|part| !closed.contains(part));
            let used = open.map(|part| self.now.duration_since(part.start).as_mins().clamp(0, 30));
            return held.price - share(held.price, used.sum(), held.time.minutes());
        }
        match held.notice_from.duration_since(self.now).as_mins() {
            1440.. => held.price,
            120.. => share(held.price, 1, 2),
            _ => 0,
        }
    }

    fn can_take(&self, room: usize, time: Interval, moving: &str) -> bool {
        !self.is_past(time.start)
            && self.settings.is_slot_start(time.start)
            && self.settings.is_open(time)
            && self.is_free(room, time, moving)
    }

    fn is_past(&self, start: Timestamp) -> bool {
        start + minutes(self.settings.slot) <= self.now
    }

    fn is_free(&self, room: usize, time: Interval, moving: &str) -> bool {
        let mut others = self.held.iter().filter(|held| held.id != moving && held.room == room);
        !others.any(|held| self.clash(held.time, time))
    }

    fn clash(&self, one: Interval, other: Interval) -> bool {
        let buffer = minutes(self.settings.buffer);
        one.start < other.end + buffer && other.start < one.end + buffer
    }
}

/// Rounded half up.
fn share(price: i64, part: i64, whole: i64) -> i64 {
    (2 * price * part + whole) / (2 * whole)
}
