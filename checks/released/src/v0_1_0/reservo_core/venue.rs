//! The venue, its terms, money and time in the root of `reservo_core`, as released in 0.1.0.

use std::{
    fmt::{Debug, Display},
    panic::{RefUnwindSafe, UnwindSafe},
};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use reservo_core::{
    Clock, Closure, Currency, Error, Interval, Money, Room, Step, Terms, Tier, Venue, VenueError,
};

fn currency() {
    implements!(Currency: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Currency: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Currency) -> &'static str = Currency::code;
}

fn money() {
    implements!(Money: Debug + Clone + Copy + PartialEq + Eq + Display);
    implements!(Money: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(i64, Currency) -> Money = Money::new;
    let _: fn(Money) -> i64 = Money::minor;
    let _: fn(Money) -> Currency = Money::currency;
    let _: fn(Money) -> String = Money::decimal;
}

fn step() {
    implements!(Step: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Step: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Step) {
        let _: i64 = value.notice_minutes;
        let _: i64 = value.refund_percent;
    }
}

fn terms() {
    implements!(Terms: Debug + Clone + PartialEq + Eq);
    implements!(Terms: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Terms) -> &[Step] = Terms::steps;
}

fn clock() {
    implements!(Clock: Debug + Clone + PartialEq);
    implements!(Clock: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Clock, Timestamp) -> String = Clock::zone_name;
    let _: fn(&Clock, Timestamp, &'static str) -> String = Clock::format;
    let _: fn(&Clock, Timestamp) -> String = Clock::rfc3339;
    let _: fn(&Clock, Timestamp) -> String = Clock::weekday;
    let _: fn(&Clock, Interval) -> String = Clock::show;
    let _: fn(&Clock, Timestamp) -> Date = Clock::date;
    let _: fn(&Clock, Date) -> Interval = Clock::day;
    let _: fn(&Clock, &str, &str) -> Result<Date, Error> = Clock::read_date;
}

fn interval() {
    implements!(Interval: Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord);
    implements!(Interval: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(Interval) -> i64 = Interval::minutes;
    let _: fn(Interval) -> f64 = Interval::hours;
    let _: fn(Interval, Interval) -> bool = Interval::overlaps;

    fn literal(start: Timestamp, end: Timestamp) -> Interval {
        Interval { start, end }
    }
}

fn closure() {
    implements!(Closure: Debug + Clone + PartialEq + Eq + Display);
    implements!(Closure: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Closure) {
        let _: Date = value.from;
        let _: Date = value.to;
        let _: Vec<String> = value.rooms;
        let _: String = value.reason;
    }
}

fn room() {
    implements!(Room: Debug + Clone + PartialEq + Eq);
    implements!(Room: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Room) {
        let _: String = value.name;
        let _: String = value.description;
        let _: Vec<String> = value.amenities;
        let _: i64 = value.capacity;
        let _: Money = value.rate;
    }
}

fn tier() {
    implements!(Tier: Debug + Clone + PartialEq + Eq);
    implements!(Tier: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Tier) {
        let _: String = value.name;
        let _: i64 = value.discount_percent;
    }
}

fn venue() {
    implements!(Venue: Debug + Clone + PartialEq);
    implements!(Venue: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Venue) -> String = Venue::cancellation_policy;
    let _: fn(&Venue, &Room) -> String = Venue::room_page;
    let _: fn(&Venue) -> String = Venue::membership_tiers;
    let _: fn(&Venue) -> &str = Venue::name;
    let _: fn(&Venue) -> &Clock = Venue::clock;
    let _: fn(&Venue) -> Currency = Venue::currency;
    let _: fn(&Venue) -> &[Room] = Venue::rooms;
    let _: for<'s> fn(&'s Venue, &str) -> Result<&'s Room, Error> = Venue::room;
    let _: for<'s> fn(&'s Venue, &str) -> Option<&'s Room> = Venue::get_room;
    let _: fn(&Venue, &str) -> Vec<String> = Venue::complete_room;
    let _: fn(&Venue) -> &[Tier] = Venue::tiers;
    let _: fn(&Venue) -> &Terms = Venue::terms;
    let _: fn(&Venue) -> String = Venue::booking_rules;
    let _: fn(&Venue, &str, &str, f64) -> Result<Money, Error> = Venue::quote;

    fn parse(text: &str, zone: impl Into<Option<TimeZone>>) -> Result<Venue, VenueError> {
        Venue::parse(text, zone)
    }

    fn opening_hours(this: &Venue) -> impl Iterator<Item = (&'static str, String)> + Send {
        Venue::opening_hours(this)
    }

    fn closures_from(this: &Venue, today: Date) -> impl Iterator<Item = &Closure> + Send {
        Venue::closures_from(this, today)
    }

    fn sample(zone: impl Into<Option<TimeZone>>) -> Venue {
        Venue::sample(zone)
    }
}

fn venue_error() {
    implements!(VenueError: Debug + Clone + PartialEq + Eq + std::error::Error + Display);
    implements!(VenueError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: VenueError) {
        let _: usize = value.line;
        let _: String = value.message;
    }
}
