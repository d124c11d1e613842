//! Text goes wherever a date or a time is read. A date that is read is read the same when it is written back.
#![no_main]

use std::sync::LazyLock;

use fuzz::{allowed, desk, madrid};
use reservo_core::{BookingRequest, Format, ListRequest, Repeat, Search, Venue};

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

static VENUE: LazyLock<Venue> = LazyLock::new(|| Venue::sample(madrid()));

fn check(text: &str) {
    let (desk, clock, given) = (desk(&VENUE), VENUE.clock(), Some(text.to_owned()));
    if let Ok(date) = clock.read_date("date", text) {
        assert_eq!(clock.read_date("date", &date.to_string()), Ok(date));
        allowed(desk.schedule(date, None));
    }

    // A price of nothing is never agreed to, so nothing is stored.
    let mut booking = BookingRequest::new("Focus", text, 1.0);
    (booking.repeat, booking.count, booking.max_price) =
        (Some(Repeat::Weekly), Some(2), Some(reservo_core::Money::new(0, desk.venue().currency())));
    assert!(allowed(desk.book(&booking)).is_none());

    let [mut from, mut to] = [(); 2].map(|()| ListRequest::default());
    (from.from, to.to) = (given.clone(), given.clone());
    for list in [from, to] {
        allowed(desk.list(&list));
    }
    let [mut date, mut from, mut to] = [(); 3].map(|()| Search::new(1.0));
    (date.date, from.from, to.to) = (given.clone(), given.clone(), given);
    for search in [date, from, to] {
        allowed(desk.find(&search));
    }
    allowed(desk.export(Format::Csv, Some(text), std::io::sink(), drop));
}
