//! Dates and times as people and models write them.
//!
//! The year always comes first. `03/04/2027` is March to some and April to others, so it is not
//! guessed at.

use std::{ops::RangeInclusive, str::FromStr};

use jiff::{
    civil::{Date, Time},
    tz::Offset,
};

/// A date, perhaps with a time, perhaps with an offset.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ParsedTime {
    pub(crate) date: Date,
    pub(crate) time: Option<Time>,
    pub(crate) offset: Option<Offset>,
}

impl ParsedTime {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let Some((date, rest)) = text.split_once(['t', ' ']) else {
            return Some(Self { date: parse_date(&text)?, time: None, offset: None });
        };
        // An offset begins with `z`, `utc`, `gmt` or its sign.
        let offset_start = rest.find(['z', 'u', 'g', '+', '-']).unwrap_or(rest.len());
        let (time, offset) = rest.split_at(offset_start);
        let offset = if offset.is_empty() { None } else { Some(parse_offset(offset)?) };
        Some(Self { date: parse_date(date)?, time: Some(time_of_day(time)?), offset })
    }
}

/// A number that is written with so many `digits`, and nothing else.
fn number<T: FromStr>(text: &str, digits: RangeInclusive<usize>) -> Option<T> {
    if !digits.contains(&text.len()) || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok()
}

fn parse_date(text: &str) -> Option<Date> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).collect();
    let [year, month, day] = parts[..] else { return None };
    // The bounds leave room for any arithmetic on the date.
    let year = number(year, 4..=4).filter(|year| (1000..9000).contains(year))?;
    Date::new(year, number(month, 1..=2)?, number(day, 1..=2)?).ok()
}

/// `9:00`, `09:00:00.000`, `9am`, `9:30 pm`.
fn time_of_day(text: &str) -> Option<Time> {
    let text = text.trim().to_ascii_lowercase();
    let (clock, half_day) = match (text.strip_suffix("am"), text.strip_suffix("pm")) {
        (Some(clock), _) => (clock.trim_end(), Some(0)),
        (_, Some(clock)) => (clock.trim_end(), Some(12)),
        _ => (text.as_str(), None),
    };
    let parts: Vec<&str> = clock.split(':').collect();
    let (hour, minute, second) = match parts[..] {
        [hour] if half_day.is_some() => (hour, "00", "00"),
        [hour, minute] => (hour, minute, "00"),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let (second, fraction) = second.split_once('.').unwrap_or((second, "0"));
    let hour = match (number::<i8>(hour, 1..=2)?, half_day) {
        (hour, None) => hour,
        (hour @ 1..=12, Some(half_day)) => hour % 12 + half_day,
        _ => return None,
    };
    let nanoseconds = number(&format!("{fraction:0<9}"), 9..=9)?;
    Time::new(hour, number(minute, 2..=2)?, number(second, 2..=2)?, nanoseconds).ok()
}

/// A time of day in minutes past midnight, up to `24:00`.
pub(crate) fn minute_of_day(text: &str) -> Option<i64> {
    if matches!(text.trim(), "24:00" | "24:00:00") {
        return Some(24 * 60);
    }
    time_of_day(text).map(|time| i64::from(time.hour()) * 60 + i64::from(time.minute()))
}

/// `z`, `utc`, `+02`, `+0200`, `+02:00`, `utc+2`.
fn parse_offset(text: &str) -> Option<Offset> {
    let text = without_zone_name(text);
    let after_utc = ["z", "utc", "gmt"].iter().find_map(|utc| text.strip_prefix(utc));
    let signed = after_utc.unwrap_or(text);
    if signed.is_empty() {
        return Some(Offset::UTC);
    }
    let seconds = match signed.split_at_checked(1)? {
        ("+", digits) => offset_seconds(digits)?,
        ("-", digits) => -offset_seconds(digits)?,
        _ => return None,
    };
    Offset::from_seconds(seconds).ok()
}

/// The name of a zone after an offset, as in `+01:00[Europe/Madrid]`, adds nothing to the instant.
fn without_zone_name(text: &str) -> &str {
    match text.split_once('[') {
        Some((offset, _)) if text.ends_with(']') => offset,
        _ => text,
    }
}

/// `2`, `02`, `0200`, `02:00`.
fn offset_seconds(digits: &str) -> Option<i32> {
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (digits, "00"),
    };
    let hours: i32 = number(hours, 1..=2)?;
    let minutes: i32 = number(minutes, 2..=2)?;
    (hours < 24 && minutes < 60).then_some(hours * 3600 + minutes * 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        let ParsedTime { date, time, offset } = ParsedTime::parse(text)?;
        Some(format!("{date} {} {:?}", time?, offset.map(Offset::seconds)))
    }

    #[test]
    fn the_usual_spellings_read_alike() {
        for text in [
            "2027-03-04T09:00",
            " 2027-03-04 09:00:00 ",
            "2027/3/4  9:00",
            "2027-03-04t09:00:00.000",
            "2027-03-04 9 AM",
        ] {
            assert_eq!(read(text).as_deref(), Some("2027-03-04 09:00:00 None"), "{text}");
        }
        assert_eq!(read("2027-03-04 12:30am").unwrap(), "2027-03-04 00:30:00 None");
    }

    #[test]
    fn an_offset_is_kept() {
        for (zone, seconds) in [
            ("Z", 0),
            (" UTC", 0),
            ("-04:00", -14_400),
            (" +0545", 20_700),
            (" GMT+2", 7200),
            ("+01:00[Europe/Madrid]", 3600),
        ] {
            assert_eq!(
                read(&format!("2027-03-04T09:00{zone}")).unwrap(),
                format!("2027-03-04 09:00:00 Some({seconds})")
            );
        }
    }

    #[test]
    fn what_is_ambiguous_or_impossible_is_not_guessed_at() {
        for text in [
            "03/04/2027 09:00",
            "27-03-04 09:00",
            "2027-02-30 09:00",
            "2027-03-04 24:00",
            "2027-03-04 9",
            "2027-03-04 13pm",
            "2027-03-04 09:00 EST",
            "2027-03-04 09:00+99:00",
            "2027-03-04 09:00+é1é",
            "2027-03-04 09:00[America/New_York]",
            "tomorrow",
            "9999-12-31 23:00",
            "",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
