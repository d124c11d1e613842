//! The venue file. A mistake is reported with its line and with what is accepted.

mod characters;
mod field;
mod hours;
mod keys;

use std::collections::HashMap;

use jiff::tz::TimeZone;

pub use self::field::VenueError;
use self::{
    field::{Field, Mistake},
    keys::{ClosureKeys, Keys, RoomKeys, TierKeys},
};
use super::{Closure, Room, Slots, Tier, Venue};
use crate::{
    Clock, Currency, Money, Terms,
    name::{NameIndex, fold},
    time::hours_in_words,
};

const MAX_ROOMS: usize = 5000;
const MAX_TIERS: usize = 100;
/// A month.
const MAX_BOOKING_MINUTES: i64 = 31 * 24 * 60;

impl Venue {
    /// Reads a venue file. What it leaves out is as in the sample venue in the time zone `zone`.
    pub fn parse(text: &str, zone: impl Into<Option<TimeZone>>) -> Result<Self, VenueError> {
        let keys = toml::from_str(text)
            .map_err(|error| Mistake::at(error.span().unwrap_or_default(), error.message()));
        keys.and_then(|keys| read(keys, Self::sample(zone))).map_err(|mistake| mistake.locate(text))
    }
}

/// What `read` makes of a key, or `default` if the key is not there.
fn or<T>(
    field: &Option<Field>,
    default: T,
    read: impl FnOnce(&Field) -> Result<T, Mistake>,
) -> Result<T, Mistake> {
    field.as_ref().map_or(Ok(default), read)
}

fn read(keys: Keys, sample: Venue) -> Result<Venue, Mistake> {
    let currency = or(&keys.currency, sample.currency, |it| {
        Currency::from_code(&it.text("currency")?)
            .ok_or_else(|| it.wants("currency", "a code of ISO 4217, such as \"EUR\""))
    })?;
    let clock = or(&keys.timezone, sample.clock, |it| {
        let zone = TimeZone::get(&it.text("timezone")?);
        zone.map(Clock::new).map_err(|_| {
            it.wants("timezone", "a name of the IANA database, such as \"Europe/Madrid\"")
        })
    })?;
    let rooms =
        directory(&keys.rooms, "room", MAX_ROOMS, |it| Ok((&it.name, room(it, currency)?)))?;
    let tiers = keys
        .tiers
        .as_ref()
        .map(|tiers| directory(tiers, "tier", MAX_TIERS, |it| Ok((&it.name, tier(it)?))));
    let steps = keys.cancellation.as_ref().map(|steps| {
        let step = |it: &keys::StepKeys| {
            Ok((
                it.notice_hours.minutes("notice_hours", 0..=366 * 24 * 60)?,
                it.refund_percent.whole("refund_percent", 0..=100)?,
            ))
        };
        steps.iter().map(step).collect::<Result<Vec<_>, Mistake>>()
    });
    let mut closures =
        keys.closures.iter().map(|it| closure(it, &rooms)).collect::<Result<Vec<_>, _>>()?;
    closures.sort_by_key(|closure| closure.from);
    Ok(Venue {
        name: or(&keys.name, sample.name, |it| it.name("name"))?,
        tiers: tiers.transpose()?.unwrap_or(sample.tiers),
        terms: steps.transpose()?.map_or(sample.terms, Terms::new),
        week: keys.hours.as_ref().map_or(Ok(sample.week), hours::week)?,
        slots: slots(&keys, sample.slots)?,
        buffer_minutes: or(&keys.buffer_minutes, sample.buffer_minutes, |it| {
            it.whole("buffer_minutes", 0..=1440)
        })?,
        advance_days: or(&keys.advance_days, sample.advance_days, |it| {
            it.whole("advance_days", 0..=3660)
        })?,
        clock,
        currency,
        rooms,
        closures,
    })
}

/// At least one thing, and no two whose names match.
fn directory<'a, K, T: crate::name::Named>(
    listed: &'a toml::Spanned<Vec<K>>,
    noun: &str,
    most: usize,
    read: impl Fn(&'a K) -> Result<(&'a Field, T), Mistake>,
) -> Result<NameIndex<T>, Mistake> {
    if !(1..=most).contains(&listed.get_ref().len()) {
        return Err(Mistake::at(
            listed.span(),
            format!("a venue has from 1 to {most} of `[[{noun}s]]`"),
        ));
    }
    let (mut seen, mut items) = (HashMap::new(), Vec::new());
    for keys in listed.get_ref() {
        let (name, item) = read(keys)?;
        if let Some(first) = seen.insert(fold(item.name()), item.name().to_owned()) {
            return Err(name.mistake(format!("there is a {noun} \"{first}\" already; names must differ by more than case and accents")));
        }
        items.push(item);
    }
    Ok(NameIndex::new(items))
}

fn room(keys: &RoomKeys, currency: Currency) -> Result<Room, Mistake> {
    Ok(Room {
        name: keys.name.name("name")?,
        description: or(&keys.description, String::new(), |it| it.text("description"))?,
        capacity: keys.capacity.whole("capacity", 1..=100_000)?,
        rate: Money::new(keys.rate_cents.whole("rate_cents", 0..=100_000_000_000)?, currency),
        amenities: or(&keys.amenities, Vec::new(), |it| it.texts("amenities"))?,
    })
}

fn tier(keys: &TierKeys) -> Result<Tier, Mistake> {
    let discount_percent =
        or(&keys.discount_percent, 0, |it| it.whole("discount_percent", 0..=100))?;
    Ok(Tier { name: keys.name.name("name")?, discount_percent })
}

fn closure(keys: &ClosureKeys, rooms: &NameIndex<Room>) -> Result<Closure, Mistake> {
    let from = keys.from.date("from")?;
    let to = or(&keys.to, from, |it| {
        Some(it.date("to")?)
            .filter(|to| *to >= from)
            .ok_or_else(|| it.wants("to", "`from` or a later day"))
    })?;
    let named = or(&keys.rooms, Vec::new(), |it| {
        let find = |name: &String| {
            rooms
                .find(name)
                .map(|room| room.name.clone())
                .map_err(|error| it.mistake(error.to_string()))
        };
        let named = it.texts("rooms")?.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        if named.is_empty() {
            Err(it.wants("rooms", "at least one room; leave it out to close the whole venue"))
        } else {
            Ok(named)
        }
    })?;
    Ok(Closure {
        from,
        to,
        rooms: named,
        reason: or(&keys.reason, String::new(), |it| it.text("reason"))?,
    })
}

fn slots(keys: &Keys, sample: Slots) -> Result<Slots, Mistake> {
    let minutes = or(&keys.slot_minutes, sample.minutes, |it| {
        let divides_a_day =
            it.whole("slot_minutes", 5..=1440).ok().filter(|minutes| 1440 % minutes == 0);
        divides_a_day.ok_or_else(|| {
            it.wants(
                "slot_minutes",
                "a whole number from 5 that divides a day, such as 15, 30 or 60",
            )
        })
    })?;
    let length = |key: &str, it: &Field, least: i64| {
        let whole_slots = it
            .minutes(key, least..=MAX_BOOKING_MINUTES)
            .ok()
            .filter(|length| length % minutes == 0);
        let (least, most) = (hours_in_words(least), hours_in_words(MAX_BOOKING_MINUTES));
        whole_slots.ok_or_else(|| {
            it.wants(key, &format!("whole slots of {minutes} minutes, from {least} to {most}"))
        })
    };
    let usual_shortest = (sample.shortest + minutes - 1) / minutes * minutes;
    let given = keys.min_hours.as_ref().map(|it| length("min_hours", it, minutes)).transpose()?;
    let usual_longest = (sample.longest / minutes * minutes).max(given.unwrap_or(usual_shortest));
    let longest =
        or(&keys.max_hours, usual_longest, |it| length("max_hours", it, given.unwrap_or(minutes)))?;
    Ok(Slots { minutes, shortest: given.unwrap_or(usual_shortest.min(longest)), longest })
}
