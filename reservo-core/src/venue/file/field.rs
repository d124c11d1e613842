//! One value of a venue file, and where it stands.

use std::ops::{Range, RangeInclusive};

use jiff::civil::Date;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::characters;
use crate::time::{ParsedTime, hours};

/// A mistake in a venue file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct VenueError {
    /// Its line, counted from 1.
    pub line: usize,
    /// What is wrong, and what is accepted.
    pub message: String,
}

/// A mistake whose place is still a byte offset.
pub(super) struct Mistake(usize, String);

impl Mistake {
    pub(super) fn at(span: Range<usize>, message: impl Into<String>) -> Self {
        Self(span.start, message.into())
    }

    pub(super) fn locate(self, text: &str) -> VenueError {
        let line = text.bytes().take(self.0).filter(|byte| *byte == b'\n').count() + 1;
        // serde's words, in those of the file.
        let message =
            self.1.replace("unknown field", "unknown key").replace("missing field", "missing key");
        let message =
            message.replace("map, expected a sequence", "a [table], where a [[table]] belongs");
        let written = text.lines().nth(line - 1).unwrap_or_default();
        VenueError { line, message: characters::explain(written, message) }
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Field(Spanned<Value>);

impl Field {
    pub(super) fn mistake(&self, message: String) -> Mistake {
        Mistake::at(self.0.span(), message)
    }

    pub(super) fn wants(&self, key: &str, accepted: &str) -> Mistake {
        self.mistake(format!("`{key}` takes {accepted}"))
    }

    pub(super) fn text(&self, key: &str) -> Result<String, Mistake> {
        let text = self.0.get_ref().as_str().map(str::trim).filter(|text| text.len() <= 2000);
        text.map(str::to_owned)
            .ok_or_else(|| self.wants(key, "text in quotes, of up to 2000 bytes"))
    }

    pub(super) fn name(&self, key: &str) -> Result<String, Mistake> {
        let name = self.text(key).ok().filter(|name| is_name(name));
        name.ok_or_else(|| self.wants(key, "one line in quotes, of 1 to 60 characters"))
    }

    /// A list of short texts, or one alone.
    pub(super) fn texts(&self, key: &str) -> Result<Vec<String>, Mistake> {
        let value = self.0.get_ref();
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let texts =
            items.iter().map(|item| item.as_str().map(str::trim)).filter(|text| *text != Some(""));
        let texts: Option<_> =
            texts.map(|text| text.filter(|text| is_name(text)).map(str::to_owned)).collect();
        texts.ok_or_else(|| {
            self.wants(key, "a list of texts of up to 60 characters, such as [\"a\", \"b\"]")
        })
    }

    /// `25.00` is refused, since whoever wrote that for a rate did not mean 25 cents.
    pub(super) fn whole(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, Mistake> {
        let value = self.0.get_ref();
        let number = value
            .as_integer()
            .or_else(|| value.as_str()?.trim().parse().ok())
            .filter(|it| range.contains(it));
        number.ok_or_else(|| {
            self.wants(key, &format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A number of hours, in minutes.
    pub(super) fn minutes(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, Mistake> {
        let value = self.0.get_ref();
        let given = value
            .as_float()
            .or_else(|| Some(value.as_integer()? as f64))
            .or_else(|| value.as_str()?.trim().parse().ok());
        let minutes =
            given.filter(|hours| hours.is_finite()).map(|hours| (hours * 60.0).round() as i64);
        let accepted =
            format!("a number of hours from {} to {}", hours(*range.start()), hours(*range.end()));
        minutes.filter(|it| range.contains(it)).ok_or_else(|| self.wants(key, &accepted))
    }

    pub(super) fn date(&self, key: &str) -> Result<Date, Mistake> {
        let value = self.0.get_ref();
        let text = value
            .as_str()
            .map(str::to_owned)
            .or_else(|| value.as_datetime().map(ToString::to_string));
        let date =
            text.and_then(|text| ParsedTime::parse(&text)).filter(|written| written.time.is_none());
        date.map(|written| written.date)
            .ok_or_else(|| self.wants(key, "a whole day, written YYYY-MM-DD"))
    }
}

fn is_name(text: &str) -> bool {
    (1..=60).contains(&text.chars().count()) && !text.contains(char::is_control)
}
