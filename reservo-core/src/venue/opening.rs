//! When a room can be used. Opening hours are wall-clock times, so they move with a clock change.

use jiff::{Timestamp, civil::Date};

use super::{
    Closure, Venue,
    week::{DAYS, in_words},
};
use crate::{Interval, time::subtract};

impl Venue {
    /// Each day of the week with its opening hours in words, Monday first.
    pub fn opening_hours(&self) -> impl Iterator<Item = (&'static str, String)> {
        DAYS.into_iter().zip(self.week.0.iter().map(|spans| in_words(spans)))
    }

    /// The closures that are not over by `today`, earliest first.
    pub fn closures_from(&self, today: Date) -> impl Iterator<Item = &Closure> {
        self.closures.iter().filter(move |closure| closure.to >= today)
    }

    pub(crate) fn closure_during(&self, room: &str, time: Interval) -> Option<&Closure> {
        self.closures_of(room, time).next().map(|(closure, _)| closure)
    }

    fn closures_of(
        &self,
        room: &str,
        window: Interval,
    ) -> impl Iterator<Item = (&Closure, Interval)> {
        let last = self.clock.date(window.end);
        let near =
            self.closures_from(self.clock.date(window.start)).take_while(move |it| it.from <= last);
        let its =
            near.filter(move |it| it.rooms.is_empty() || it.rooms.iter().any(|name| name == room));
        let spans = its.map(|it| {
            (it, Interval { start: self.clock.day(it.from).start, end: self.clock.day(it.to).end })
        });
        spans.filter(move |(_, closed)| closed.overlaps(window))
    }

    /// The opening hours of `date`'s day of the week, in words. They begin with what is left of the night before.
    pub(crate) fn hours_on(&self, date: Date) -> String {
        let own = self.week.on(date);
        let Some((_, closes)) = self.week.overnight_into(date) else { return in_words(own) };
        let night = format!("from the night before until {:02}:{:02}", closes / 60, closes % 60);
        if own.is_empty() { night } else { format!("{night}, {}", in_words(own)) }
    }

    /// When the opening hours that `at` lies in began, in minutes past its own midnight.
    pub(super) fn openings_before(&self, at: Timestamp) -> impl Iterator<Item = i64> {
        let local = self.clock.local(at);
        let minute = i64::from(local.hour()) * 60 + i64::from(local.minute());
        let spans = self.week.on(local.date()).iter().copied();
        spans
            .chain(self.week.overnight_into(local.date()))
            .filter(move |(opens, closes)| (*opens..*closes).contains(&minute))
            .map(|(opens, _)| opens)
    }

    /// The parts of `window` in which `room` is open. Parts that touch are joined.
    pub(crate) fn open_during(&self, room: &str, window: Interval) -> Vec<Interval> {
        // The night before may run into the window.
        let first = self.clock.date(window.start);
        let (first, last) = (first.yesterday().unwrap_or(first), self.clock.date(window.end));
        let mut open: Vec<Interval> = Vec::new();
        for date in first.series(jiff::ToSpan::day(1)).take_while(|date| *date <= last) {
            for (opens, closes) in self.week.on(date) {
                let start = self.clock.minutes_into(date, *opens).max(window.start);
                let end = self.clock.minutes_into(date, *closes).min(window.end);
                match open.last_mut() {
                    _ if start >= end => {}
                    Some(earlier) if start <= earlier.end => earlier.end = earlier.end.max(end),
                    _ => open.push(Interval { start, end }),
                }
            }
        }
        self.without_closures(room, window, open)
    }

    /// The parts of `window` that no closure of `room` covers, whatever the opening hours.
    pub(crate) fn outside_closures(&self, room: &str, window: Interval) -> Vec<Interval> {
        self.without_closures(room, window, vec![window])
    }

    fn without_closures(
        &self,
        room: &str,
        window: Interval,
        parts: Vec<Interval>,
    ) -> Vec<Interval> {
        self.closures_of(room, window).fold(parts, |parts, (_, closed)| subtract(parts, closed))
    }
}
