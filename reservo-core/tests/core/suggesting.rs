//! What refusals and results say. A model acts on it next, so it must be true.

use reservo_core::{BookingRequest, Search};

use crate::world::{NOW, World};

const MORNINGS: &str = "slot_minutes = 60\n[hours]\nmon = '09:30-12:30'";

#[test]
fn slots_are_counted_from_the_opening_time_as_well_as_from_midnight() {
    let world = World::with(MORNINGS);
    let mut search = Search::new(3.0);
    search.date = Some("2027-02-01".into());
    let offer = world.at(NOW).find(&search).unwrap().options.remove(0);
    assert_eq!(world.venue.clock().show(offer.time), "Monday 2027-02-01 09:30-12:30");
    world.book("Focus", "2027-02-01T09:30", 3.0).unwrap();
    world.book("Studio", "2027-02-01T10:00", 1.0).unwrap();
    world.book("Studio", "2027-02-01T11:30", 1.0).unwrap();
}

#[test]
fn a_start_that_is_suggested_is_open_and_free() {
    let world = World::with(MORNINGS);
    world.book("Studio", "2027-02-01T09:30", 1.0).unwrap();
    let refusal = world.refusal("Studio", "2027-02-01T09:15", 1.0);
    assert!(
        refusal.ends_with("Try 2027-01-25T11:30:00+01:00 or 2027-02-01T10:30:00+01:00."),
        "{refusal}"
    );
}

#[test]
fn a_length_that_is_suggested_fits_at_that_start() {
    let world = World::new();
    assert!(world.refusal("Studio", "2027-02-01T19:00", 1.2).ends_with("Try 1."));
    assert!(!world.refusal("Studio", "2027-02-01T15:00", 12.0).contains("Try"));
}

#[test]
fn the_two_readings_of_a_time_come_with_which_can_be_booked() {
    let world = World::with("");
    world.book("Studio", "2027-10-31T02:30+02:00", 0.5).unwrap();
    let refusal = world.refusal("Studio", "2027-10-31T02:30", 1.0);
    assert!(refusal.ends_with("Only the second can be booked."), "{refusal}");
}

#[test]
fn no_move_is_suggested_for_a_booking_that_has_begun() {
    let world = World::new();
    let booking = world.book("Studio", "2027-02-01T10:00", 1.0).unwrap();
    world.book("Studio", "2027-02-01T11:00", 1.0).unwrap();
    let refusal = world.change("2027-02-01T10:45+01:00", &booking, None, Some(2.0)).unwrap_err();
    let refusal = refusal.to_string();
    assert!(
        refusal.contains("not free") && !refusal.contains("Focus") && !refusal.contains("T12"),
        "{refusal}"
    );
}

#[test]
fn hours_that_run_past_midnight_count_for_the_next_day() {
    let world = World::with("[hours]\nsat = '18:00-02:00'");
    for (start, hours) in
        [("2027-01-24T01:00", 2.0), ("2027-01-24T05:00", 1.0), ("2027-01-23T23:00", 4.0)]
    {
        let refusal = world.refusal("Studio", start, hours);
        assert!(refusal.contains("until 02:00") && !refusal.contains("closed"), "{refusal}");
    }
    let mut search = Search::new(3.0);
    search.date = Some("2027-01-24".into());
    assert!(world.at(NOW).find(&search).unwrap().note.unwrap().contains("until 02:00"));
}

#[test]
fn the_first_option_gives_about_the_time_that_was_asked_for() {
    let world = World::new();
    for (now, first, note) in [
        ("11:02", "Monday 2027-01-18 11:00-11:30", "have begun"),
        ("11:28", "Monday 2027-01-18 11:30-12:00", "with 2 minutes left"),
        ("19:50", "Tuesday 2027-01-19 08:00-08:30", "with 10 minutes left"),
    ] {
        let found = world.at(&format!("2027-01-18T{now}+01:00")).find(&Search::new(0.5)).unwrap();
        assert_eq!(world.venue.clock().show(found.options[0].time), first);
        assert!(found.note.unwrap().contains(note), "{now}");
    }
}

#[test]
fn a_search_says_which_rooms_it_has_left_out() {
    let room =
        |number| format!("[[rooms]]\nname = 'R{number}'\ncapacity = 2\nrate_cents = {number}\n");
    let world = World::with(&(1..=7).map(room).collect::<String>());
    let mut search = Search::new(1.0);
    search.date = Some("2027-02-01".into());
    search.from = Some("10:00".into());
    for (to, left_out) in
        [("11:00", "1 more free then: R7."), ("12:00", "4 more free then: R4, R5")]
    {
        search.to = Some(to.into());
        let note = world.at(NOW).find(&search).unwrap().note.unwrap();
        assert!(note.contains(left_out) && note.contains("`room`"), "{note}");
    }
}

#[test]
fn a_booking_says_if_cancelling_it_already_costs_something() {
    let world = World::new();
    let note = |start| world.at(NOW).book(&BookingRequest::new("Focus", start, 1.0)).unwrap().note;
    assert!(note("2027-01-18T10:00").unwrap().contains("its whole price, a fee of 25.00 USD"));
    assert!(note("2027-01-18T15:00").unwrap().contains("a fee of 12.50 USD"));
    assert_eq!(note("2027-01-20T15:00"), None);
}
