//! Bookings that repeat.

use reservo_core::{Booking, BookingRequest, CancelRequest, ChangeRequest, ListRequest, Repeat};

use crate::world::{NOW, World, cents, venue};

fn series(start: &str, repeat: Repeat, count: u32) -> BookingRequest {
    let mut request = BookingRequest::new("Studio", start, 1.0);
    request.repeat = Some(repeat);
    request.count = Some(count);
    request
}

fn starts(world: &World) -> Vec<String> {
    let page = world.at(NOW).list(&ListRequest::default()).unwrap();
    page.bookings
        .iter()
        .map(|booking| booking.time.start.strftime("%m-%d %H:%MZ").to_string())
        .collect()
}

#[test]
fn a_series_keeps_its_local_time_across_a_clock_change() {
    let world = World::new();
    world.at(NOW).book(&series("2027-03-23T10:00", Repeat::Weekly, 2)).unwrap();
    assert_eq!(starts(&world), ["03-23 09:00Z", "03-30 08:00Z"]);
}

#[test]
fn weekdays_leave_out_the_weekend() {
    let world = World::new();
    world.at(NOW).book(&series("2027-01-21T10:00", Repeat::Weekdays, 3)).unwrap();
    assert_eq!(starts(&world), ["01-21 09:00Z", "01-22 09:00Z", "01-25 09:00Z"]);
}

#[test]
fn cancelling_one_leaves_the_rest_and_following_leaves_the_earlier() {
    let world = World::new();
    let made = world.at(NOW).book(&series("2027-05-03T10:00", Repeat::Weekly, 4)).unwrap().bookings;
    world.at(NOW).cancel(&CancelRequest::new(&made[1].id), cents(0)).unwrap();
    assert_eq!(starts(&world), ["05-03 08:00Z", "05-17 08:00Z", "05-24 08:00Z"]);

    let mut rest = CancelRequest::new(&made[2].id);
    rest.following = true;
    assert_eq!(world.at(NOW).cancel(&rest, cents(0)).unwrap().refund.minor(), 8000);
    assert_eq!(starts(&world), ["05-03 08:00Z"]);
}

#[test]
fn a_series_is_all_or_nothing_unless_conflicts_are_skipped() {
    let world = World::new();
    world.book("Studio", "2027-05-10T10:30", 1.0).unwrap();
    let mut request = series("2027-05-03T10:00", Repeat::Weekly, 3);
    let refusal = world.at(NOW).book(&request).unwrap_err().to_string();
    assert!(refusal.contains("ask to skip conflicts"), "{refusal}");
    assert_eq!(starts(&world).len(), 1);

    request.skip_conflicts = true;
    let booked = world.at(NOW).book(&request).unwrap();
    assert_eq!((booked.bookings.len(), booked.skipped.len(), booked.total.minor()), (2, 1, 8000));

    let again = world.at(NOW).book(&request).unwrap();
    assert_eq!((again.already_booked, again.bookings), (true, booked.bookings));
}

#[test]
fn a_series_takes_in_a_booking_that_its_member_has_already() {
    let world = World::new();
    let single = world.book("Studio", "2027-05-03T10:00", 1.0).unwrap();
    let booked = world.at(NOW).book(&series("2027-05-03T10:00", Repeat::Weekly, 3)).unwrap();
    assert!(booked.note.unwrap().contains("80.00"));

    let mut all = CancelRequest::new(single.id);
    all.following = true;
    assert_eq!(world.at(NOW).cancel(&all, cents(0)).unwrap().bookings.len(), 3);
}

fn cancel_from(world: &World, booking: &Booking) -> usize {
    let mut rest = CancelRequest::new(&booking.id);
    rest.following = true;
    world.at(NOW).cancel(&rest, cents(0)).unwrap().bookings.len()
}

#[test]
fn series_with_different_patterns_never_merge() {
    for (first, first_count, second, cancelled) in [
        (Repeat::Weekly, 40, Repeat::Daily, 4),
        (Repeat::Weekly, 40, Repeat::Weekdays, 4),
        (Repeat::Daily, 3, Repeat::Weekly, 4),
        (Repeat::Weekdays, 5, Repeat::Weekly, 4),
    ] {
        let world = World::new();
        let desk = world.at(NOW);
        let old = desk.book(&series("2027-02-01T10:00", first, first_count)).unwrap().bookings;
        let new = desk.book(&series("2027-02-01T10:00", second, 5)).unwrap().bookings;
        assert_ne!(new[1].series, old[0].series);
        assert_eq!(cancel_from(&world, &new[1]), cancelled);
        assert_eq!(cancel_from(&world, &old[0]), old.len());
    }
}

#[test]
fn a_date_that_was_moved_out_of_a_series_is_not_booked_again() {
    for (room, start, hours) in [
        (None, Some("2027-02-08T15:00"), None),
        (Some("Focus"), None, None),
        (None, None, Some(2.0)),
    ] {
        let world = World::new();
        let desk = world.at(NOW);
        let first = desk.book(&series("2027-02-01T10:00", Repeat::Weekly, 3)).unwrap().bookings;
        let mut change = ChangeRequest::new(&first[1].id);
        change.room = room.map(str::to_owned);
        change.start = start.map(str::to_owned);
        change.hours = hours;
        let moved = desk.change(&change).unwrap().booking;

        let longer = desk.book(&series("2027-02-01T10:00", Repeat::Weekly, 4)).unwrap().bookings;
        assert_eq!((starts(&world).len(), &longer[1]), (4, &moved));
        assert_eq!(cancel_from(&world, &first[0]), 4);
    }
}

#[test]
fn a_series_that_overlaps_itself_is_refused_as_such() {
    let mut world = World::new();
    for (settings, hours) in [("", 30.0), ("buffer_minutes = 15", 24.0)] {
        world.venue = venue(&format!("max_hours = 48\n{settings}"));
        for skip_conflicts in [false, true] {
            let mut request = series("2027-02-01T10:00", Repeat::Daily, 3);
            request.hours = hours;
            request.skip_conflicts = skip_conflicts;
            let refusal = world.at(NOW).book(&request).unwrap_err().to_string();
            assert!(refusal.contains("overlaps itself") && !refusal.contains("bk_"), "{refusal}");
        }
    }
    assert_eq!(starts(&world).len(), 0);
}
