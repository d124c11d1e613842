//! The opening hours of each day of the week, as times on the wall clock.

use jiff::civil::Date;

pub(super) const DAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// From when to when, in minutes past midnight. The end may lie in the next day.
pub(crate) type Span = (i64, i64);

/// The opening hours of each day, Monday first.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Week(pub(crate) [Vec<Span>; 7]);

impl Week {
    pub(crate) fn every_day(opens: i64, closes: i64) -> Self {
        Self(std::array::from_fn(|_| vec![(opens, closes)]))
    }

    pub(super) fn on(&self, date: Date) -> &[Span] {
        &self.0[date.weekday().to_monday_zero_offset() as usize]
    }

    /// The hours of the day before `date` that run into it, in minutes past the midnight that starts `date`.
    pub(super) fn overnight_into(&self, date: Date) -> Option<Span> {
        let (opens, closes) = *self.on(date.yesterday().ok()?).last()?;
        (closes > 1440).then_some((opens - 1440, closes - 1440))
    }
}

/// `08:00-14:00, 16:00-20:00`, or `closed`.
pub(super) fn in_words(spans: &[Span]) -> String {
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
