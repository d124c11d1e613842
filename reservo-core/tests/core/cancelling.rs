//! Cancelling, and what it costs.

use reservo_core::{CancelRequest, ErrorKind};

use crate::world::{NOW, World, cents};

#[test]
fn the_refund_follows_the_elapsed_notice() {
    let world = World::new();
    // The clocks go forward in the night before, so 09:30 on the 27th leaves only 23.5 hours.
    let booking = world.book("Focus", "2027-03-28 10:00", 1.0).unwrap();
    assert_eq!(
        world.venue.clock().rfc3339(booking.free_cancellation_until().unwrap()),
        "2027-03-27T09:00:00+01:00"
    );
    for (now, refund) in [
        ("2027-03-27T09:00+01:00", 2500),
        ("2027-03-27T09:30+01:00", 1250),
        ("2027-03-28T08:00+02:00", 1250),
        ("2027-03-28T08:00:01+02:00", 0),
        ("2027-03-28T10:30+02:00", 0),
    ] {
        let preview = world.at(now).preview_cancel(&CancelRequest::new(&booking.id)).unwrap();
        assert_eq!((preview.refund.minor(), preview.fee.minor()), (refund, 2500 - refund), "{now}");
    }
    let over = world
        .at("2027-03-28T11:00+02:00")
        .cancel(&CancelRequest::new(&booking.id), cents(i64::MAX));
    assert!(over.unwrap_err().to_string().contains("is over"));
}

#[test]
fn a_fee_is_charged_only_as_far_as_it_was_agreed_to() {
    let world = World::new();
    let request = CancelRequest::new(world.book("Focus", "2027-01-18 15:00", 1.0).unwrap().id);
    assert_eq!(
        world.at(NOW).cancel(&request, cents(1249)).unwrap_err().kind(),
        ErrorKind::NotAgreed
    );
    let cancelled = world.at(NOW).cancel(&request, cents(1250)).unwrap();
    assert!(!cancelled.already_cancelled && cancelled.bookings[0].cancellation.is_some());
}

#[test]
fn cancelling_twice_refunds_once_and_frees_the_room() {
    let world = World::new();
    let first = world.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    world.at(NOW).cancel(&CancelRequest::new(&first.id), cents(0)).unwrap();
    let again = world
        .at("2027-01-20T09:59+01:00")
        .cancel(&CancelRequest::new(first.id.to_uppercase()), cents(0))
        .unwrap();
    assert_eq!((again.already_cancelled, again.refund.minor(), again.fee.minor()), (true, 2500, 0));
    assert_ne!(world.book("Focus", "2027-01-20 10:00", 1.0).unwrap().id, first.id);
    assert_eq!(
        world.at(NOW).cancel(&CancelRequest::new("bk_nothing"), cents(0)).unwrap_err().kind(),
        ErrorKind::NotFound
    );
}
