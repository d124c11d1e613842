//! What is on offer: rooms, tiers, opening hours and rules.

mod closed;
mod closure;
mod file;
mod opening;
mod policies;
mod slots;
mod starts;
mod week;

use jiff::tz::TimeZone;

pub(crate) use self::slots::Slots;
use self::week::Week;
pub use self::{closure::Closure, file::VenueError};
use crate::{
    Clock, Currency, Error, Money, Terms,
    error::Quoted,
    name::{NameIndex, Named, fold, list_some},
};

/// A place with rooms to book.
#[derive(Debug, Clone, PartialEq)]
pub struct Venue {
    pub(crate) name: String,
    pub(crate) clock: Clock,
    pub(crate) currency: Currency,
    pub(crate) rooms: NameIndex<Room>,
    pub(crate) tiers: NameIndex<Tier>,
    pub(crate) terms: Terms,
    pub(crate) week: Week,
    pub(crate) closures: Vec<Closure>,
    pub(crate) slots: Slots,
    /// Kept free between two bookings of a room.
    pub(crate) buffer_minutes: i64,
    /// How many days ahead one may book.
    pub(crate) advance_days: i64,
}

/// A room.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// Its name.
    pub name: String,
    /// What it is like. It may be empty.
    pub description: String,
    /// What it has, such as `screen`.
    pub amenities: Vec<String>,
    /// How many people it holds.
    pub capacity: i64,
    /// What an hour costs, before any discount.
    pub rate: Money,
}

/// A kind of membership.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tier {
    /// Its name.
    pub name: String,
    /// What it takes off every price.
    pub discount_percent: i64,
}

impl Venue {
    /// The built-in venue, in the time zone `zone`.
    ///
    /// With no `zone`, it is in the machine's.
    pub fn sample(zone: impl Into<Option<TimeZone>>) -> Self {
        let currency = Currency::USD;
        let room = |name: &str, capacity, rate| Room {
            name: name.into(),
            description: String::new(),
            amenities: Vec::new(),
            capacity,
            rate: Money::new(rate, currency),
        };
        let tier = |name: &str, discount_percent| Tier { name: name.into(), discount_percent };
        Self {
            name: "Reservo".to_owned(),
            clock: Clock::new(zone),
            currency,
            rooms: NameIndex::new(vec![
                room("Focus", 2, 2500),
                room("Studio", 6, 4000),
                room("Boardroom", 14, 8000),
            ]),
            tiers: NameIndex::new(vec![tier("basic", 0), tier("pro", 20)]),
            terms: Terms::new([(24 * 60, 100), (2 * 60, 50)]),
            week: Week::every_day(8 * 60, 20 * 60),
            slots: Slots { minutes: 30, shortest: 30, longest: 8 * 60 },
            closures: Vec::new(),
            buffer_minutes: 0,
            advance_days: 365,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its wall clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// What it charges in.
    pub fn currency(&self) -> Currency {
        self.currency
    }

    /// Its rooms.
    pub fn rooms(&self) -> &[Room] {
        self.rooms.all()
    }

    /// The room `name`, whatever its case, accents or spacing.
    pub fn room(&self, name: &str) -> Result<&Room, Error> {
        self.rooms.find(name)
    }

    /// Like [`room`](Self::room), with `None` in place of an error.
    pub fn get_room(&self, name: &str) -> Option<&Room> {
        self.rooms.get(name)
    }

    /// The room `name`, or failing that the one room whose name begins so.
    pub fn room_beginning(&self, name: &str) -> Result<&Room, Error> {
        let beginning = fold(name);
        let starting_with = |text: &str| -> Vec<&Room> {
            self.rooms().iter().filter(|room| fold(&room.name).starts_with(text)).collect()
        };
        // Whole words come first: `Sala` is Sala Norte, even if there is a Salamanca.
        let mut rooms = starting_with(&format!("{beginning} "));
        if rooms.is_empty() && !beginning.is_empty() {
            rooms = starting_with(&beginning);
        }
        match (self.room(name), rooms.as_slice()) {
            (Err(_), [only]) => Ok(only),
            (Err(_), [_, _, ..]) => Err(Error::invalid(format!(
                "Several rooms begin with {}: {}. Give more of the name, or leave the room out.",
                Quoted(name),
                list_some(rooms.iter().map(|room| &room.name))
            ))),
            (exact, _) => exact,
        }
    }

    /// The names of the rooms that have a word starting with `typed`.
    pub fn complete_room(&self, typed: &str) -> Vec<String> {
        let typed = format!(" {}", fold(typed));
        let fits = |room: &&Room| format!(" {}", fold(&room.name)).contains(&typed);
        self.rooms().iter().filter(fits).map(|room| room.name.clone()).collect()
    }

    /// Its tiers. The first is the default.
    pub fn tiers(&self) -> &[Tier] {
        self.tiers.all()
    }

    /// The terms under which a booking made now can be cancelled.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The rules on when and for how long one may book, in a sentence or two.
    pub fn booking_rules(&self) -> String {
        let mut rules = self.slots.rule();
        rules += &format!(" It may be made {} days ahead.", self.advance_days);
        if self.buffer_minutes > 0 {
            rules += &format!(" {} minutes are kept free between two.", self.buffer_minutes);
        }
        rules
    }

    /// What `hours` in `room` cost on `tier`.
    pub fn quote(&self, room: &str, tier: &str, hours: f64) -> Result<Money, Error> {
        let room = self.room(room)?;
        let tier = self.tiers.find(tier)?;
        let minutes = self.slots.length(hours)?;
        Ok(room.price(tier, minutes))
    }
}

impl Room {
    pub(crate) fn price(&self, tier: &Tier, minutes: i64) -> Money {
        self.rate.times(minutes * (100 - tier.discount_percent), 60 * 100)
    }
}

impl Named for Room {
    const NOUN: &'static str = "room";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Tier {
    const NOUN: &'static str = "tier";

    fn name(&self) -> &str {
        &self.name
    }
}
