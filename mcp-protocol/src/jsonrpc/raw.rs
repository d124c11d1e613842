//! A JSON value that is known to be well formed, and is not decoded yet.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::scan::{MAX_DEPTH, ScanError, Scanner};

/// One JSON value, as it was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Raw<'a> {
    pub(super) json: &'a str,
}

impl<'a> Raw<'a> {
    /// `text`, if it is JSON that is safe to decode and has at most `max_values` values.
    ///
    /// JSON that came inside a string has passed none of its frame's limits, so it goes through this.
    pub fn parse(text: &'a str, max_values: usize) -> Option<Self> {
        let mut scanner = Scanner::new(text, MAX_DEPTH, max_values);
        let value = Self::scan(&mut scanner).ok()?;
        scanner.is_at_end().then_some(value)
    }

    /// The value that comes next.
    pub(super) fn scan(scanner: &mut Scanner<'a>) -> Result<Self, ScanError> {
        let range = scanner.value()?;
        Ok(Self { json: scanner.slice(range)? })
    }

    /// Its JSON.
    pub fn json(self) -> &'a str {
        self.json
    }

    /// Decodes it as a `T`.
    pub fn decode<T: Deserialize<'a>>(self) -> Result<T, serde_json::Error> {
        serde_json::from_str(self.json)
    }

    /// What it says, if it is a string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.json.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') {
            return self.decode().ok().map(Cow::Owned);
        }
        Some(Cow::Borrowed(inside))
    }

    pub(super) fn unless_null(self) -> Option<Self> {
        (self.json != "null").then_some(self)
    }
}

impl<'a> From<&'a RawValue> for Raw<'a> {
    fn from(value: &'a RawValue) -> Self {
        Self { json: value.get() }
    }
}
