//! The targets. Each bounds the ratio between one of our figures and rmcp's in the same run.

use std::fmt;

#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// rmcp's figure is at least this many times ours.
    TimesLess(f64),
    /// Our figure is at most this many times rmcp's.
    AtMostTimes(f64),
}

/// Judges figures against their targets, and remembers the misses.
#[derive(Default)]
pub(crate) struct Verdicts {
    pub(crate) missed: Vec<String>,
}

impl Verdicts {
    /// Returns two cells of the row `name`: the ratio, and the target with its verdict.
    pub(crate) fn judge(
        &mut self,
        name: &str,
        ours: f64,
        rmcp: f64,
        target: Target,
    ) -> [String; 2] {
        let ratio = target.describe_ratio(ours, rmcp);
        if target.is_met(ours, rmcp) {
            return [ratio, format!("{target}: met")];
        }
        self.missed.push(format!("{name}: {ratio}"));
        [ratio, format!("{target}: MISSED")]
    }
}

impl Target {
    fn is_met(self, ours: f64, rmcp: f64) -> bool {
        match self {
            Self::TimesLess(min) => rmcp / ours >= min,
            Self::AtMostTimes(max) => ours / rmcp <= max,
        }
    }

    fn describe_ratio(self, ours: f64, rmcp: f64) -> String {
        match self {
            Self::TimesLess(_) => format!("{:.2}× less", rmcp / ours),
            Self::AtMostTimes(_) => format!("{:.2}×", ours / rmcp),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimesLess(min) => write!(f, "{min}× less"),
            Self::AtMostTimes(max) => write!(f, "at most {max}×"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Target::*, *};

    #[test]
    fn a_miss_is_shown_and_remembered_with_its_figure() {
        let mut verdicts = Verdicts::default();
        assert_eq!(verdicts.judge("a", 1.0, 4.0, TimesLess(4.0)), ["4.00× less", "4× less: met"]);
        assert_eq!(verdicts.judge("b", 1.0, 3.9, TimesLess(4.0))[1], "4× less: MISSED");
        assert_eq!(verdicts.judge("c", 2.0, 1.0, AtMostTimes(2.0)), ["2.00×", "at most 2×: met"]);
        assert_eq!(verdicts.judge("d", 2.1, 1.0, AtMostTimes(2.0))[1], "at most 2×: MISSED");
        assert_eq!(verdicts.missed, ["b: 3.90× less", "d: 2.10×"]);
    }
}
