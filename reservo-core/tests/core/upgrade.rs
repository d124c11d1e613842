//! A database of an earlier format opens whole.

use jiff::{ToSpan, civil::date};
use reservo_core::{BookingRequest, CancelRequest, Repeat};

use crate::world::{NOW, World};

#[test]
fn format_1_opens_with_its_bookings_and_gains_their_history() {
    let world = World::on_sqlite();
    let old = rusqlite::Connection::open(world.database()).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/1.sql")).unwrap();
    old.execute_batch(
        "PRAGMA user_version = 1; PRAGMA application_id = 0x5273766F;
         INSERT INTO bookings VALUES
           ('bk_1', 'local', 'Focus', 'focus', 1800270000, 1800273600, 'Kept', 2500, 'USD',
            '1440:100 120:50', 1, NULL, NULL),
           ('bk_2', 'local', 'Focus', 'focus', 1800270000, 1800273600, 'Gone', 2500, 'USD',
            '1440:100 120:50', 1, 2, 2500);",
    )
    .unwrap();
    let desk = world.at(NOW);
    let (gone, events) = desk.history("bk_2").unwrap();
    assert_eq!((gone.title.as_str(), gone.owed().minor(), events.len()), ("Gone", 0, 2));
    assert_eq!(desk.preview_cancel(&CancelRequest::new("bk_1")).unwrap().fee.minor(), 1250);
}

#[test]
fn format_2_opens_with_its_members_who_can_then_sign_in() {
    let world = World::on_sqlite();
    let old = rusqlite::Connection::open(world.database()).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/1.sql")).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/2.sql")).unwrap();
    old.execute_batch(
        "PRAGMA user_version = 2; PRAGMA application_id = 0x5273766F;
         INSERT INTO members VALUES
           ('a@example.com', 'Ana', 'pro', 0, NULL), ('b@example.com', '', 'basic', 0, NULL);",
    )
    .unwrap();
    let ana = world.store.account_owner("id", "1", Some("a@example.com")).unwrap().unwrap();
    assert_eq!((ana.name.as_str(), world.at(NOW).members().unwrap().len()), ("Ana", 2));
}

#[test]
fn a_series_of_format_3_goes_on_by_its_own_pattern_alone() {
    for (days, repeat, other) in [
        (&[0, 7, 14][..], Repeat::Weekly, Repeat::Daily),
        (&[0, 1, 2, 3, 4, 7], Repeat::Weekdays, Repeat::Daily),
        (&[0, 1, 2, 3, 4, 5], Repeat::Daily, Repeat::Weekdays),
        (&[0, 1, 2], Repeat::Weekdays, Repeat::Weekly),
    ] {
        let world = with_series_of_format_3(days);
        let book = |repeat, count: usize| {
            let mut request = BookingRequest::new("Focus", "2027-03-22T10:00", 1.0);
            request.repeat = Some(repeat);
            request.count = Some(count as u32);
            world.at(NOW).book(&request).unwrap().bookings
        };
        let longer = book(repeat, days.len() + 1);
        assert_eq!((&*longer[1].id, &*longer[1].room), ("bk_1", "Studio"));
        assert!(longer.iter().all(|booking| booking.series.as_deref() == Some("se_old")));
        assert_ne!(book(other, 30)[29].series.as_deref(), Some("se_old"));
    }
}

/// The Focus at 10:00 on `days` after Monday 2027-03-22, with the second booking moved to the
/// Studio.
fn with_series_of_format_3(days: &[i64]) -> World {
    let world = World::on_sqlite();
    let old = rusqlite::Connection::open(world.database()).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/1.sql")).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/2.sql")).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/3.sql")).unwrap();
    for (number, day) in days.iter().enumerate() {
        let local = date(2027, 3, 22).at(10, 0, 0, 0) + day.days();
        let start = local.in_tz("Europe/Madrid").unwrap().timestamp().as_second();
        old.execute_batch(&format!(
            "INSERT INTO bookings
                 VALUES ('bk_{number}', 'local', 'Focus', 'focus', {start}, {start} + 3600, '',
                     2500, 'USD', '', 1, NULL, NULL, {start}, 'se_old', 0);
             INSERT INTO events (booking, at, actor, action, room, starts, ends, price)
                 VALUES ('bk_{number}', 1, 'local', 'booked', 'Focus', {start}, {start} + 3600,
                     2500);"
        ))
        .unwrap();
    }
    old.execute_batch(
        "UPDATE bookings SET room = 'Studio', room_key = 'studio' WHERE id = 'bk_1';
         PRAGMA user_version = 3; PRAGMA application_id = 0x5273766F",
    )
    .unwrap();
    world
}
