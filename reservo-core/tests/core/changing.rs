//! Changes, and how they leave the price and the fee.

use reservo_core::{Action, CancelRequest, ChangeRequest};

use crate::world::{NOW, World, cents, venue};

#[test]
fn a_move_onto_another_booking_is_refused_and_changes_nothing() {
    let world = World::new();
    world.book("Studio", "2027-02-01T09:00", 1.0).unwrap();
    let second = world.book("Studio", "2027-02-01T10:00", 2.0).unwrap();
    world.change(NOW, &second, Some("2027-02-01T09:00"), None).unwrap_err();
    assert_eq!(world.at(NOW).booking(&second.id).unwrap(), second);
    // It does not clash with itself.
    world.change(NOW, &second, Some("2027-02-01T11:00"), None).unwrap();
}

#[test]
fn a_late_change_never_lowers_the_price_and_says_why() {
    let world = World::new();
    let booking = world.book("Studio", "2027-01-18T12:00", 2.0).unwrap();
    let changed = world.change(NOW, &booking, None, Some(1.0)).unwrap();
    assert_eq!(
        (changed.booking.time.hours(), changed.booking.price.minor(), changed.difference.minor()),
        (1.0, 8000, 0)
    );
    assert!(changed.note.unwrap().contains("price"));
}

#[test]
fn moving_a_late_booking_away_does_not_escape_the_fee() {
    let world = World::new();
    let booking = world.book("Studio", "2027-01-18T12:00", 1.0).unwrap();
    world.change(NOW, &booking, Some("2027-01-25T12:00"), None).unwrap();
    let cancelled = world.at(NOW).cancel(&CancelRequest::new(&booking.id), cents(2000)).unwrap();
    assert_eq!((cancelled.refund.minor(), cancelled.fee.minor()), (2000, 2000));

    let (_, events) = world.at(NOW).history(&booking.id).unwrap();
    let done: Vec<_> = events.iter().map(|event| (event.actor.as_str(), event.action)).collect();
    assert_eq!(
        done,
        [("local", Action::Booked), ("local", Action::Changed), ("local", Action::Cancelled)]
    );
}

#[test]
fn a_move_keeps_the_old_rate_and_a_new_length_takes_the_new() {
    let mut world = World::new();
    let booking = world.book("Studio", "2027-02-01T10:00", 1.0).unwrap();
    world.venue = venue("[[rooms]]\nname = 'Studio'\ncapacity = 6\nrate_cents = 5000");
    assert_eq!(
        world.change(NOW, &booking, Some("2027-02-02T10:00"), None).unwrap().booking.price.minor(),
        4000
    );
    let longer = world.change(NOW, &booking, None, Some(2.0)).unwrap();
    assert_eq!((longer.booking.price.minor(), longer.difference.minor()), (10000, 6000));
}

#[test]
fn a_move_that_ends_free_cancellation_says_so() {
    let world = World::new();
    let booking = world.book("Studio", "2027-02-01T10:00", 1.0).unwrap();
    assert_eq!(world.change(NOW, &booking, Some("2027-01-25T12:00"), None).unwrap().note, None);
    assert!(
        world
            .change(NOW, &booking, Some("2027-01-18T12:00"), None)
            .unwrap()
            .note
            .unwrap()
            .contains("fee")
    );
}

#[test]
fn a_blank_title_clears_the_title_only_by_itself() {
    let world = World::new();
    let id = world.book("Studio", "2027-02-01T10:00", 1.0).unwrap().id;
    for (title, hours, kept) in
        [("Review", None, "Review"), ("", Some(2.0), "Review"), ("", None, "")]
    {
        let mut request = ChangeRequest::new(&id);
        request.title = Some(title.into());
        request.hours = hours;
        assert_eq!(world.at(NOW).change(&request).unwrap().booking.title, kept);
    }
    assert!(world.refusal("Studio", "2027-02-01T10:00", 3.0).contains(&id));
}

#[test]
fn a_booking_that_has_begun_keeps_its_start_and_room() {
    let world = World::new();
    let booking = world.book("Focus", "2027-01-20T08:00", 0.5).unwrap();
    let mut elsewhere = ChangeRequest::new(&booking.id);
    elsewhere.room = Some("Studio".into());
    for now in ["2027-01-20T08:00+01:00", "2027-01-20T08:01+01:00", "2027-01-20T08:29+01:00"] {
        let moved = world.change(now, &booking, Some("2027-01-20T08:30"), None);
        for refusal in [moved, world.at(now).change(&elsewhere)] {
            assert!(refusal.unwrap_err().to_string().contains("has begun"), "{now}");
        }
    }
    let longer = world.change("2027-01-20T08:29+01:00", &booking, None, Some(8.0)).unwrap();
    assert_eq!(longer.booking.price.minor(), 8 * 2500);
}

#[test]
fn a_shorter_booking_never_costs_more_than_it_did() {
    let studio = |rate| format!("[[rooms]]\nname = 'Studio'\ncapacity = 6\nrate_cents = {rate}");
    let mut world = World::with(&studio(4500));
    let booking = world.book("Studio", "2027-02-01T10:00", 4.0).unwrap();
    world.venue = venue(&studio(5500));
    let price =
        |start, hours| world.change(NOW, &booking, start, Some(hours)).unwrap().booking.price;
    assert_eq!(price(None, 3.5), cents(18_000));
    assert_eq!(price(Some("2027-02-02T10:00"), 3.0), cents(16_500));
}

#[test]
fn time_can_be_given_back_however_the_venue_has_changed() {
    for edit in [
        "[[closures]]\nfrom = 2027-02-01",
        "[hours]\nmon = '15:00-20:00'",
        "slot_minutes = 120",
        "min_hours = 3",
        "advance_days = 1",
        "currency = 'JPY'",
        "[[rooms]]\nname = 'Other'\ncapacity = 1\nrate_cents = 1",
    ] {
        let mut world = World::with("");
        let booking = world.book("Studio", "2027-02-01T10:30", 2.5).unwrap();
        world.venue = venue(edit);
        for (start, hours, price) in [(None, 1.5, 6000), (Some("2027-02-01T11:30"), 0.5, 2000)] {
            let changed = world.change(NOW, &booking, start, Some(hours));
            let shorter = changed.unwrap_or_else(|refusal| panic!("{edit}: {refusal}")).booking;
            assert_eq!((shorter.time.hours(), shorter.price), (hours, cents(price)), "{edit}");
        }
    }
}

#[test]
fn shortening_is_no_way_to_a_length_that_was_never_on_offer() {
    let world = World::with("min_hours = 1");
    let booking = world.book("Studio", "2027-02-01T10:00", 2.0).unwrap();
    for hours in [0.5, 1.25, 0.0] {
        world.change(NOW, &booking, None, Some(hours)).unwrap_err();
    }
}
