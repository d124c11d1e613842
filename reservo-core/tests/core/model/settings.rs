//! The venue as the model sees it: what is open, asked of one half hour at a time.

use jiff::{
    SignedDuration, Timestamp,
    civil::{Date, DateTime},
    tz::TimeZone,
};
use reservo_core::{Interval, Venue};

pub const ROOMS: [&str; 2] = ["Focus", "Studio"];
/// No edit sets a rate below this.
pub const LOWEST_RATE: i64 = 2000;
const LONGEST: i64 = 30 * 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hours {
    Always,
    Days,
    Nights,
}

pub struct Settings {
    pub slot: i64,
    pub buffer: i64,
    pub rates: [i64; 2],
    pub hours: Hours,
    pub closure: Option<Date>,
}

pub fn minutes(count: i64) -> SignedDuration {
    SignedDuration::from_mins(count)
}

pub fn lasting(start: Timestamp, length: i64) -> Interval {
    Interval { start, end: start + minutes(length) }
}

pub fn madrid() -> TimeZone {
    TimeZone::get("Europe/Madrid").unwrap()
}

/// None if Madrid has no such time, or has it twice.
pub fn instant(local: DateTime) -> Option<Timestamp> {
    madrid().to_ambiguous_timestamp(local).unambiguous().ok()
}

pub fn half_hours(time: Interval) -> impl Iterator<Item = Interval> {
    (0..time.minutes() / 30).map(move |number| lasting(time.start + minutes(30 * number), 30))
}

impl Settings {
    pub fn new() -> Self {
        Self { slot: 30, buffer: 0, rates: [2999, 4000], hours: Hours::Always, closure: None }
    }

    pub fn venue(&self) -> Venue {
        let Self { slot, buffer, .. } = self;
        let mut file =
            format!("slot_minutes = {slot}\nbuffer_minutes = {buffer}\nmax_hours = 30\n[hours]\n");
        let hours = match self.hours {
            Hours::Always => "00:00-24:00",
            Hours::Days => "09:30-22:00",
            Hours::Nights => "18:00-04:00",
        };
        for day in ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] {
            file += &format!("{day} = '{hours}'\n");
        }
        for (name, rate) in ROOMS.iter().zip(self.rates) {
            file += &format!("[[rooms]]\nname = '{name}'\ncapacity = 2\nrate_cents = {rate}\n");
        }
        file.extend(self.closure.map(|day| format!("[[closures]]\nfrom = {day}\n")));
        Venue::parse(&file, madrid()).unwrap()
    }

    pub fn price(&self, room: usize, length: i64) -> i64 {
        (self.rates[room] * length + 30) / 60
    }

    pub fn offers_length(&self, length: i64) -> bool {
        (self.slot..=LONGEST).contains(&length) && length % self.slot == 0
    }

    pub fn is_slot_start(&self, at: Timestamp) -> bool {
        let minute = minute_of_day(at);
        let follows_the_opening =
            self.hours == Hours::Days && self.is_in_hours(at) && minute % 30 == 0;
        minute % self.slot == 0 || follows_the_opening
    }

    pub fn is_in_closure(&self, at: Timestamp) -> bool {
        self.closure == Some(madrid().to_datetime(at).date())
    }

    pub fn is_open(&self, time: Interval) -> bool {
        half_hours(time).all(|part| self.is_in_hours(part.start) && !self.is_in_closure(part.start))
    }

    fn is_in_hours(&self, at: Timestamp) -> bool {
        match self.hours {
            Hours::Always => true,
            Hours::Days => (9 * 60 + 30..22 * 60).contains(&minute_of_day(at)),
            Hours::Nights => !(4 * 60..18 * 60).contains(&minute_of_day(at)),
        }
    }
}

fn minute_of_day(at: Timestamp) -> i64 {
    let local = madrid().to_datetime(at);
    i64::from(local.hour()) * 60 + i64::from(local.minute())
}
