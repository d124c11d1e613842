//! A database of an earlier format opens whole.

use reservo_core::CancelRequest;

use crate::world::{NOW, World};

#[test]
fn format_1_opens_with_its_bookings_and_gains_their_history() {
    let world = World::on_sqlite();
    let old = rusqlite::Connection::open(world.database()).unwrap();
    old.execute_batch(include_str!("../../src/store/sqlite/1.sql")).unwrap();
    old.execute_batch(
        "PRAGMA user_version = 1; PRAGMA application_id = 0x5273766F;
         INSERT INTO bookings VALUES
           ('bk_1', 'local', 'Focus', 'focus', 1800270000, 1800273600, 'Kept', 2500, 'USD', '1440:100 120:50', 1, NULL, NULL),
           ('bk_2', 'local', 'Focus', 'focus', 1800270000, 1800273600, 'Gone', 2500, 'USD', '1440:100 120:50', 1, 2, 2500);",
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
         INSERT INTO members VALUES ('a@example.com', 'Ana', 'pro', 0, NULL), ('b@example.com', '', 'basic', 0, NULL);",
    )
    .unwrap();
    let ana = world.store.account_owner("id", "1", Some("a@example.com")).unwrap().unwrap();
    assert_eq!((ana.name.as_str(), world.at(NOW).members().unwrap().len()), ("Ana", 2));
}
