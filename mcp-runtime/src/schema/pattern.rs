//! The keyword `pattern`: a regular expression of ECMA-262.

/// How often an expression may go back and try another way, for one text.
const MAX_BACKTRACKS: usize = 100_000;
/// An expression that looks around and has no `^` may read the whole text again from each of its characters.
const MAX_UNANCHORED_BYTES: usize = 4 << 10;
const LOOKAROUNDS: [&str; 4] = ["(?=", "(?!", "(?<=", "(?<!"];

#[derive(Debug)]
pub(super) enum Pattern {
    /// Most patterns. They take linear time.
    Simple(regex_lite::Regex),
    /// Those with Unicode classes, lookarounds or backreferences.
    Full { regex: Box<fancy_regex::Regex>, max_bytes: usize },
}

/// A text could not be matched within the limits.
pub(super) struct TooCostly;

impl Pattern {
    /// None if `source` is no regular expression.
    pub(super) fn new(source: &str) -> Option<Self> {
        if let Ok(regex) = regex_lite::Regex::new(source) {
            return Some(Self::Simple(regex));
        }
        let translated = jsonschema_regex::to_rust_regex(source).ok()?;
        let regex = fancy_regex::RegexBuilder::new(&translated)
            .backtrack_limit(MAX_BACKTRACKS)
            .build()
            .ok()?;
        let looks_around = LOOKAROUNDS.iter().any(|opening| source.contains(opening));
        let is_anchored = source.starts_with('^');
        let max_bytes =
            if looks_around && !is_anchored { MAX_UNANCHORED_BYTES } else { usize::MAX };
        Some(Self::Full { regex: Box::new(regex), max_bytes })
    }

    pub(super) fn is_match(&self, text: &str) -> Result<bool, TooCostly> {
        match self {
            Self::Simple(regex) => Ok(regex.is_match(text)),
            Self::Full { max_bytes, .. } if text.len() > *max_bytes => Err(TooCostly),
            Self::Full { regex, .. } => regex.is_match(text).map_err(|_| TooCostly),
        }
    }
}
