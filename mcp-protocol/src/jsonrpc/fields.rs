//! JSON that is known to be well formed, and is not decoded yet.

use std::{borrow::Cow, ops::Range};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::scan::{DEEPEST, Name, Scanner, Stop};

/// One JSON value, as it was sent.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Raw<'a>(pub(super) &'a str);

impl<'a> Raw<'a> {
    /// `text`, if it is JSON that is safe to decode and has at most `max_values` values.
    ///
    /// JSON that came inside a string has passed none of its frame's limits, so it goes through this.
    pub fn parse(text: &'a str, max_values: usize) -> Option<Self> {
        let mut scanner = Scanner::new(text, DEEPEST, max_values);
        let value = scanner.value().ok().filter(|_| scanner.peek().is_none())?;
        text.get(value).map(Self)
    }

    /// Its JSON.
    pub fn json(self) -> &'a str {
        self.0
    }

    /// Decodes it as a `T`.
    pub fn decode<T: Deserialize<'a>>(self) -> Result<T, serde_json::Error> {
        serde_json::from_str(self.0)
    }

    /// What it says, if it is a string.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self.0.strip_prefix('"')?.strip_suffix('"')? {
            plain if plain.bytes().all(|byte| byte != b'\\') => Some(Cow::Borrowed(plain)),
            _ => self.decode().ok().map(Cow::Owned),
        }
    }

    pub(super) fn unless_null(self) -> Option<Self> {
        (self.0 != "null").then_some(self)
    }
}

impl<'a> From<&'a RawValue> for Raw<'a> {
    fn from(value: &'a RawValue) -> Self {
        Self(value.get())
    }
}

/// An object, split into its members.
///
/// The runtime takes `_meta` from a request's parameters and a primitive takes the rest, and neither reads
/// the other's part.
#[derive(Debug, Clone)]
pub struct Fields<'a> {
    json: Cow<'a, str>,
    /// Where each name and value is in `json`.
    members: Vec<(Name, Range<usize>)>,
}

impl<'a> Fields<'a> {
    /// The object that comes next in `text`.
    pub(super) fn scan(scanner: &mut Scanner<'_>, text: &'a str) -> Result<Self, Stop> {
        let (start, mut members) = (scanner.position(), Vec::with_capacity(4));
        scanner.object(|scanner, name| {
            let value = scanner.value()?;
            members.push((name.relative_to(start), value.start - start..value.end - start));
            Ok(())
        })?;
        Ok(Self { json: text.get(start..scanner.position()).ok_or(Stop::Syntax)?.into(), members })
    }

    /// The member `name`, unless it is missing or null. Of two with one name, the last counts.
    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<Raw<'_>> {
        let (_, value) = self.members.iter().rfind(|(it, _)| it.is(&self.json, name))?;
        Raw(self.json.get(value.clone())?).unless_null()
    }

    /// The member `name`, if it is a string.
    #[inline]
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        self.get(name)?.text()
    }

    /// The whole object.
    pub fn raw(&self) -> Raw<'_> {
        Raw(&self.json)
    }

    /// A copy that outlives the frame.
    pub fn to_static(&self) -> Fields<'static> {
        Fields { json: Cow::Owned(self.json.as_ref().to_owned()), members: self.members.clone() }
    }
}

impl Default for Fields<'_> {
    fn default() -> Self {
        Self { json: Cow::Borrowed("{}"), members: Vec::new() }
    }
}
