//! Text goes wherever a date or a time is read. A date that is read is read the same when it is written back.
#![no_main]

use std::sync::LazyLock;

use fuzz::{allowed, desk, madrid};
use reservo_core::{BookingRequest, Format, ListRequest, Repeat, Search, Venue};

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

static VENUE: LazyLock<Venue> = LazyLock::new(|| Venue::sample(madrid()));

fn check(text: &str) {
    let desk = desk(&VENUE);
    let clock = VENUE.clock();
    let given = Some(text.to_owned());
    if let Ok(date) = clock.read_date("date", text) {
        assert_eq!(clock.read_date("date", &date.to_string()), Ok(date));
        allowed(desk.schedule(date, None));
    }

    // A price of nothing is never agreed to, so nothing is stored.
    let mut booking = BookingRequest::new("Focus", text, 1.0);
    booking.repeat = Some(Repeat::Weekly);
    booking.count = Some(2);
    booking.max_price = Some(reservo_core::Money::new(0, desk.venue().currency()));
    assert!(allowed(desk.book(&booking)).is_none());

    let mut lists = [ListRequest::default(), ListRequest::default()];
    lists[0].from = given.clone();
    lists[1].to = given.clone();
    for list in lists {
        allowed(desk.list(&list));
    }

    let mut searches = [Search::new(1.0), Search::new(1.0), Search::new(1.0)];
    searches[0].date = given.clone();
    searches[1].from = given.clone();
    searches[2].to = given;
    for search in searches {
        allowed(desk.find(&search));
    }
    allowed(desk.export(Format::Csv, Some(text), std::io::sink(), drop));
}
