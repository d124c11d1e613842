//! When a room can be used. Opening hours are wall-clock times, so they move with a clock change.

use jiff::civil::Date;

use super::Venue;
use crate::Interval;

/// From when to when, in minutes past midnight. The end may lie in the next day.
pub(crate) type Span = (i64, i64);

/// The opening hours of each day, Monday first.
#[derive(Debug, Clone)]
pub(crate) struct Week(pub(crate) [Vec<Span>; 7]);

impl Week {
    pub(crate) fn every_day(opens: i64, closes: i64) -> Self {
        Self(std::array::from_fn(|_| vec![(opens, closes)]))
    }

    fn on(&self, date: Date) -> &[Span] {
        &self.0[date.weekday().to_monday_zero_offset() as usize]
    }
}

/// `08:00-14:00, 16:00-20:00`, or `closed`.
fn in_words(spans: &[Span]) -> String {
    let clock = |minutes: i64| {
        format!(
            "{:02}:{:02}",
            if minutes > 1440 { minutes / 60 - 24 } else { minutes / 60 },
            minutes % 60
        )
    };
    let spans: Vec<String> = spans
        .iter()
        .map(|(opens, closes)| format!("{}-{}", clock(*opens), clock(*closes)))
        .collect();
    if spans.is_empty() { "closed".to_owned() } else { spans.join(", ") }
}

impl Venue {
    /// The opening hours of `date`'s day of the week, in words.
    pub(crate) fn hours_on(&self, date: Date) -> String {
        in_words(self.week.on(date))
    }

    /// The parts of `window` in which the venue is open. Parts that touch are joined.
    pub(crate) fn open_during(&self, window: Interval) -> Vec<Interval> {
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
        open
    }
}
