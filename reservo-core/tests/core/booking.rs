//! Booking a room.

use reservo_core::{BookingRequest, ErrorKind};

use crate::world::{NOW, World, cents};

#[test]
fn one_booking_may_begin_as_another_ends_but_not_before() {
    let world = World::new();
    let first = world.book("Studio", "2027-01-20 10:00", 1.0).unwrap();
    world.book("Studio", "2027-01-20 11:00", 1.0).unwrap();
    assert_eq!(
        world.refusal("studio", "2027-01-20 10:30", 1.0),
        format!(
            "Studio is not free on Wednesday 2027-01-20 10:30-11:30. \
             Your own booking {} is in the way; to move or lengthen it, change that one. \
             It is free for as long from: \
             2027-01-20T08:30:00+01:00, 2027-01-20T09:00:00+01:00, 2027-01-20T12:00:00+01:00. \
             Free at that time: Boardroom (for 14), Focus (for 2).",
            first.id
        )
    );
    assert_eq!(world.book("Studio", "2027-01-20 08:00", 8.0).unwrap_err().kind(), ErrorKind::Clash);
}

#[test]
fn a_retry_returns_the_first_booking_even_after_it_has_begun() {
    let world = World::new();
    let first = world.book("Focus", "2027-01-18 10:00", 2.0).unwrap();
    let again = world
        .at("2027-01-18T11:00+01:00")
        .book(&BookingRequest::new("FOCUS", "2027-01-18T09:00:00Z", 2.0))
        .unwrap();
    assert_eq!(
        (again.already_booked, again.total.minor(), again.bookings),
        (true, 5000, vec![first])
    );
}

#[test]
fn an_offset_names_the_instant() {
    let world = World::new();
    let booking = world.book("Focus", "2027-03-16T09:00-04:00", 1.0).unwrap();
    assert_eq!(world.venue.clock().rfc3339(booking.time.start), "2027-03-16T14:00:00+01:00");
}

#[test]
fn the_running_slot_can_be_booked_and_the_past_cannot() {
    let world = World::new();
    world.book("Focus", "2027-01-18 09:00", 1.0).unwrap();
    for start in ["2027-01-18 08:30", "2025-06-01 10:00"] {
        assert!(world.refusal("Studio", start, 1.0).contains("Today is Monday 2027-01-18"));
    }
}

#[test]
fn a_time_that_cannot_be_booked_is_refused_with_what_can() {
    let world = World::new();
    for (start, advice) in [
        ("2027-01-20 10:10", "Try 2027-01-20T10:00:00+01:00 or 2027-01-20T10:30:00+01:00."),
        ("2027-01-20 10:00:01", "Bookings start every 30 minutes."),
        ("2027-01-20 19:30", "Its hours on Wednesdays: 08:00-20:00."),
        ("2028-01-19 10:00", "up to Tuesday 2028-01-18."),
        ("03/04/2027 10:00", "Write YYYY-MM-DDTHH:MM"),
        ("2027-01-20", "Write YYYY-MM-DDTHH:MM"),
        (
            "2027-03-28 02:30",
            "does not exist: the clocks skip it. \
             Choose 2027-03-28T01:30:00+01:00 or 2027-03-28T03:30:00+02:00.",
        ),
        (
            "2027-10-31 02:30",
            "happens twice: the clocks go back. \
             Choose 2027-10-31T02:30:00+02:00 or 2027-10-31T02:30:00+01:00.",
        ),
    ] {
        let refusal = world.refusal("Focus", start, 1.0);
        assert!(refusal.contains(advice), "{refusal}");
    }
}

#[test]
fn a_price_above_the_member_s_limit_or_a_bad_title_books_nothing() {
    let world = World::new();
    let mut request = BookingRequest::new("Focus", "2027-01-20 10:00", 1.0);
    request.max_price = Some(cents(2499));
    assert_eq!(world.at(NOW).book(&request).unwrap_err().kind(), ErrorKind::NotAgreed);
    request.max_price = Some(cents(2500));
    for title in ["x".repeat(201), "bell\u{7}".to_owned()] {
        request.title = Some(title);
        assert!(world.at(NOW).book(&request).unwrap_err().to_string().starts_with("`title`"));
    }
    request.title = Some(" Robert'); DROP TABLE bookings;-- ".into());
    let booked = world.at(NOW).book(&request).unwrap();
    assert_eq!(
        (booked.already_booked, &*booked.bookings[0].title),
        (false, "Robert'); DROP TABLE bookings;--")
    );
}
