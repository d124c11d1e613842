//! The lists of a venue file: `[[rooms]]`, `[[tiers]]`, `[[cancellation]]` and `[[closures]]`.

use std::collections::HashMap;

use toml::Spanned;

use super::{
    field::{Field, Mistake},
    keys::{ClosureKeys, RoomKeys, StepKeys, TierKeys},
};
use crate::{
    Closure, Currency, Money, Room, Terms, Tier,
    name::{NameIndex, Named, fold},
    time::MINUTES_PER_DAY,
};

const MAX_ROOMS: usize = 5000;
const MAX_TIERS: usize = 100;
const MAX_CAPACITY: i64 = 100_000;
const MAX_RATE_CENTS: i64 = 100_000_000_000;
const MAX_NOTICE_MINUTES: i64 = 366 * MINUTES_PER_DAY;

pub(super) fn rooms(
    list: &Spanned<Vec<RoomKeys>>,
    currency: Currency,
) -> Result<NameIndex<Room>, Mistake> {
    named_list(list, MAX_ROOMS, |keys| &keys.name, |keys| room(keys, currency))
}

pub(super) fn tiers(list: &Spanned<Vec<TierKeys>>) -> Result<NameIndex<Tier>, Mistake> {
    named_list(list, MAX_TIERS, |keys| &keys.name, tier)
}

pub(super) fn terms(list: &[StepKeys]) -> Result<Terms, Mistake> {
    let mut steps = Vec::new();
    for keys in list {
        let notice_minutes = keys.notice_hours.minutes("notice_hours", 0..=MAX_NOTICE_MINUTES)?;
        let refund_percent = keys.refund_percent.integer("refund_percent", 0..=100)?;
        steps.push((notice_minutes, refund_percent));
    }
    Ok(Terms::new(steps))
}

/// Earliest first.
pub(super) fn closures(
    list: &[ClosureKeys],
    rooms: &NameIndex<Room>,
) -> Result<Vec<Closure>, Mistake> {
    let mut closures = Vec::new();
    for keys in list {
        closures.push(closure(keys, rooms)?);
    }
    closures.sort_by_key(|closure| closure.from);
    Ok(closures)
}

/// Reads a list that has at least one item, and no two whose names match.
fn named_list<K, T: Named>(
    list: &Spanned<Vec<K>>,
    max_items: usize,
    name_field: impl Fn(&K) -> &Field,
    read_item: impl Fn(&K) -> Result<T, Mistake>,
) -> Result<NameIndex<T>, Mistake> {
    let noun = T::NOUN;
    if !(1..=max_items).contains(&list.get_ref().len()) {
        let message = format!("a venue has from 1 to {max_items} of `[[{noun}s]]`");
        return Err(Mistake::at(list.span(), message));
    }
    let mut names = HashMap::new();
    let mut items = Vec::new();
    for keys in list.get_ref() {
        let item = read_item(keys)?;
        if let Some(first) = names.insert(fold(item.name()), item.name().to_owned()) {
            return Err(name_field(keys).mistake(format!(
                "there is a {noun} \"{first}\" already; \
                 names must differ by more than case and accents"
            )));
        }
        items.push(item);
    }
    Ok(NameIndex::new(items))
}

fn room(keys: &RoomKeys, currency: Currency) -> Result<Room, Mistake> {
    let name = keys.name.name("name")?;
    let description = match &keys.description {
        Some(field) => field.text("description")?,
        None => String::new(),
    };
    let capacity = keys.capacity.integer("capacity", 1..=MAX_CAPACITY)?;
    let rate_cents = keys.rate_cents.integer("rate_cents", 0..=MAX_RATE_CENTS)?;
    let amenities = match &keys.amenities {
        Some(field) => field.texts("amenities")?,
        None => Vec::new(),
    };
    Ok(Room { name, description, amenities, capacity, rate: Money::new(rate_cents, currency) })
}

fn tier(keys: &TierKeys) -> Result<Tier, Mistake> {
    let discount_percent = match &keys.discount_percent {
        Some(field) => field.integer("discount_percent", 0..=100)?,
        None => 0,
    };
    Ok(Tier { name: keys.name.name("name")?, discount_percent })
}

fn closure(keys: &ClosureKeys, rooms: &NameIndex<Room>) -> Result<Closure, Mistake> {
    let from = keys.from.date("from")?;
    let mut closure = Closure { from, to: from, rooms: Vec::new(), reason: String::new() };
    if let Some(field) = &keys.to {
        closure.to = field.date("to")?;
        if closure.to < from {
            return Err(field.expected("to", "`from` or a later day"));
        }
    }
    if let Some(field) = &keys.rooms {
        closure.rooms = closed_rooms(field, rooms)?;
    }
    if let Some(field) = &keys.reason {
        closure.reason = field.text("reason")?;
    }
    Ok(closure)
}

/// The names in `field`, as `rooms` spells them.
fn closed_rooms(field: &Field, rooms: &NameIndex<Room>) -> Result<Vec<String>, Mistake> {
    let mut names = Vec::new();
    for name in field.texts("rooms")? {
        let room = rooms.find(&name).map_err(|unknown| field.mistake(unknown.to_string()))?;
        names.push(room.name.clone());
    }
    if names.is_empty() {
        let accepted = "at least one room; leave it out to close the whole venue";
        return Err(field.expected("rooms", accepted));
    }
    Ok(names)
}
