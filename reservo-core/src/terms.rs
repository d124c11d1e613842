//! Cancellation terms: how much comes back, for how much notice.

use jiff::Timestamp;

use crate::time::add_minutes;

/// With this much notice, this share is refunded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The least notice, in elapsed minutes.
    pub notice_minutes: i64,
    /// The share that is refunded.
    pub refund_percent: i64,
}

/// The best step whose notice is met applies. With less notice than any, nothing is refunded.
///
/// A booking keeps the terms under which it was made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Terms {
    /// The best refund first.
    steps: Vec<Step>,
}

impl Terms {
    /// From pairs of notice in minutes and refund in percent.
    pub(crate) fn new(pairs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut given = Vec::new();
        for (notice_minutes, refund_percent) in pairs {
            given.push(Step { notice_minutes, refund_percent });
        }
        given.sort_by_key(|step| (step.notice_minutes, -step.refund_percent));

        // A step that wants more notice for no more refund never applies, so it is dropped.
        let mut steps = Vec::new();
        let mut best_percent = 0;
        for step in given {
            if step.refund_percent > best_percent {
                best_percent = step.refund_percent;
                steps.push(step);
            }
        }
        steps.reverse();
        Self { steps }
    }

    /// The steps, the best refund first.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn refund_percent(&self, start: Timestamp, now: Timestamp) -> i64 {
        let best_met = self.steps.iter().find(|step| now <= step.deadline(start));
        best_met.map_or(0, |step| step.refund_percent)
    }

    pub(crate) fn free_until(&self, start: Timestamp) -> Option<Timestamp> {
        let best = self.steps.first()?;
        if best.refund_percent == 100 { Some(best.deadline(start)) } else { None }
    }

    /// As they are stored: `1440:100 120:50`.
    pub(crate) fn encode(&self) -> String {
        let encode = |step: &Step| format!("{}:{}", step.notice_minutes, step.refund_percent);
        let pairs: Vec<String> = self.steps.iter().map(encode).collect();
        pairs.join(" ")
    }

    pub(crate) fn decode(text: &str) -> Option<Self> {
        let mut pairs = Vec::new();
        for pair in text.split_whitespace() {
            let (notice, percent) = pair.split_once(':')?;
            let notice: u32 = notice.parse().ok()?;
            let percent: u8 = percent.parse().ok()?;
            pairs.push((notice.into(), percent.min(100).into()));
        }
        Some(Self::new(pairs))
    }
}

impl Step {
    fn deadline(self, start: Timestamp) -> Timestamp {
        add_minutes(start, -self.notice_minutes)
    }
}
