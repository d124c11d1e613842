//! Changes, and how they leave the price and the fee.

use reservo_core::{Action, Booking, CancelRequest, ChangeRequest, Changed, Error};

use crate::world::{NOW, World, cents, venue};

fn change(
    world: &World,
    booking: &Booking,
    start: Option<&str>,
    hours: Option<f64>,
) -> Result<Changed, Error> {
    let mut request = ChangeRequest::new(&booking.id);
    (request.start, request.hours) = (start.map(str::to_owned), hours);
    world.at(NOW).change(&request)
}

#[test]
fn a_move_onto_another_booking_is_refused_and_changes_nothing() {
    let world = World::new();
    world.book("Studio", "2027-02-01T09:00", 1.0).unwrap();
    let second = world.book("Studio", "2027-02-01T10:00", 2.0).unwrap();
    change(&world, &second, Some("2027-02-01T09:00"), None).unwrap_err();
    assert_eq!(world.at(NOW).booking(&second.id).unwrap(), second);
    // It does not clash with itself.
    change(&world, &second, Some("2027-02-01T11:00"), None).unwrap();
}

#[test]
fn a_late_change_never_lowers_the_price_and_says_why() {
    let world = World::new();
    let booking = world.book("Studio", "2027-01-18T12:00", 2.0).unwrap();
    let changed = change(&world, &booking, None, Some(1.0)).unwrap();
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
    change(&world, &booking, Some("2027-01-25T12:00"), None).unwrap();
    let cancelled = world.at(NOW).cancel(&CancelRequest::new(&booking.id), cents(2000)).unwrap();
    assert_eq!((cancelled.refund.minor(), cancelled.fee.minor()), (2000, 2000));

    let (_, events) = world.at(NOW).history(&booking.id).unwrap();
    let done: Vec<_> = events.iter().map(|it| (it.actor.as_str(), it.action)).collect();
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
        change(&world, &booking, Some("2027-02-02T10:00"), None).unwrap().booking.price.minor(),
        4000
    );
    let longer = change(&world, &booking, None, Some(2.0)).unwrap();
    assert_eq!((longer.booking.price.minor(), longer.difference.minor()), (10000, 6000));
}

#[test]
fn a_move_that_ends_free_cancellation_says_so() {
    let world = World::new();
    let booking = world.book("Studio", "2027-02-01T10:00", 1.0).unwrap();
    assert_eq!(change(&world, &booking, Some("2027-01-25T12:00"), None).unwrap().note, None);
    assert!(
        change(&world, &booking, Some("2027-01-18T12:00"), None)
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
        (request.title, request.hours) = (Some(title.into()), hours);
        assert_eq!(world.at(NOW).change(&request).unwrap().booking.title, kept);
    }
    assert!(world.refusal("Studio", "2027-02-01T10:00", 3.0).contains(&id));
}
