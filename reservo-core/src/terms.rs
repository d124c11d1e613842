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
pub struct Terms(Vec<Step>);

impl Terms {
    /// From pairs of notice in minutes and refund in percent.
    pub(crate) fn new(steps: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let step = |(notice_minutes, refund_percent)| Step { notice_minutes, refund_percent };
        let mut steps: Vec<Step> = steps.into_iter().map(step).collect();
        // A step that wants more notice for no more refund never applies, so it is dropped.
        steps.sort_by_key(|step| (step.notice_minutes, -step.refund_percent));
        let mut best = 0;
        steps.retain(|step| {
            let is_better = step.refund_percent > best;
            best = best.max(step.refund_percent);
            is_better
        });
        steps.reverse();
        Self(steps)
    }

    /// The steps, the best refund first.
    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub(crate) fn refund_percent(&self, start: Timestamp, now: Timestamp) -> i64 {
        self.0.iter().find(|step| now <= step.deadline(start)).map_or(0, |step| step.refund_percent)
    }

    pub(crate) fn free_until(&self, start: Timestamp) -> Option<Timestamp> {
        self.0.first().filter(|step| step.refund_percent == 100).map(|step| step.deadline(start))
    }

    /// As they are stored: `1440:100 120:50`.
    pub(crate) fn encode(&self) -> String {
        let steps =
            self.0.iter().map(|step| format!("{}:{}", step.notice_minutes, step.refund_percent));
        steps.collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn decode(text: &str) -> Option<Self> {
        let step = |text: &str| {
            let (notice, percent) = text.split_once(':')?;
            Some((notice.parse::<u32>().ok()?.into(), percent.parse::<u8>().ok()?.min(100).into()))
        };
        text.split_whitespace().map(step).collect::<Option<Vec<_>>>().map(Self::new)
    }
}

impl Step {
    fn deadline(self, start: Timestamp) -> Timestamp {
        add_minutes(start, -self.notice_minutes)
    }
}
