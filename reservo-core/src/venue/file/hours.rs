//! `[hours]`: the opening hours of each day.

use super::{
    field::{Field, Mistake},
    keys::DayKeys,
};
use crate::{
    time::minute_of_day,
    venue::week::{DAYS, Span, Week},
};

pub(super) fn week(keys: &DayKeys) -> Result<Week, Mistake> {
    let mut week: [Option<Vec<Span>>; 7] = Default::default();
    for (key, field) in keys {
        let is_named =
            |day: &&str| key.len() >= 3 && day.to_lowercase().starts_with(&key.to_lowercase());
        let Some(day) = DAYS.iter().position(is_named) else {
            return Err(field.mistake(format!(
                "unknown key `{key}`, expected one of mon, tue, wed, thu, fri, sat, sun"
            )));
        };
        if week[day].replace(spans(key, field)?).is_some() {
            return Err(field.mistake(format!("{} is there twice", DAYS[day])));
        }
    }
    Ok(Week(week.map(Option::unwrap_or_default)))
}

fn spans(key: &str, field: &Field) -> Result<Vec<Span>, Mistake> {
    let wants = || {
        field.wants(
            key,
            r#"hours such as "08:00-20:00", a list of those that do not overlap, or "closed""#,
        )
    };
    let texts = field.texts(key).map_err(|_| wants())?;
    let texts = texts
        .iter()
        .flat_map(|text| text.split(','))
        .filter(|text| !text.eq_ignore_ascii_case("closed"));
    let mut spans: Vec<Span> = texts.map(span).collect::<Option<_>>().ok_or_else(wants)?;
    spans.sort_unstable();
    if spans.windows(2).any(|pair| pair[1].0 < pair[0].1) { Err(wants()) } else { Ok(spans) }
}

/// An end before the start lies in the next day. The same time twice could mean nothing or everything.
fn span(text: &str) -> Option<Span> {
    let (opens, closes) = text.split_once(['-', '–', '—'])?;
    let (opens, closes) =
        (minute_of_day(opens).filter(|opens| *opens < 1440)?, minute_of_day(closes)?);
    (opens != closes).then_some((opens, if closes < opens { closes + 1440 } else { closes }))
}
