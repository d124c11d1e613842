//! A Saturday's and a Sunday's hours, a line each, over a change of the clocks. What is offered can be booked.
#![no_main]

use fuzz::{allowed, desk, madrid};
use reservo_core::{BookingRequest, ErrorKind, Search, Venue};

libfuzzer_sys::fuzz_target!(|text: &str| check(text));

fn check(text: &str) {
    let (saturday, sunday) = text.split_once('\n').unwrap_or((text, "'09:00-10:00'"));
    let file = format!(
        "[[rooms]]\nname = 'A'\ncapacity = 1\nrate_cents = 100\n\
         [hours]\nsat = {saturday}\nsun = {sunday}\n"
    );
    let Ok(venue) = Venue::parse(&file, madrid()) else { return };
    let desk = desk(&venue);
    for date in ["2027-03-27", "2027-03-28", "2027-10-31"] {
        for room in desk.schedule(date.parse().unwrap(), None).unwrap() {
            assert!(room.free.iter().all(|free| free.start < free.end));
            assert!(room.free.windows(2).all(|pair| pair[0].end <= pair[1].start));
        }
        let mut search = Search::new(1.0);
        search.date = Some(date.to_owned());
        let Some(found) = allowed(desk.find(&search)) else { continue };
        for offer in found.options.into_iter().chain(found.alternatives) {
            // It is refused for its price alone, which comes last.
            let mut booking =
                BookingRequest::new(offer.room, venue.clock().rfc3339(offer.time.start), 1.0);
            booking.max_price = Some(reservo_core::Money::new(-1, venue.currency()));
            assert_eq!(
                desk.book(&booking).unwrap_err().kind(),
                ErrorKind::NotAgreed,
                "{booking:?}"
            );
        }
    }
}
