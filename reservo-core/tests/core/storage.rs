//! SQLite files that are not as they should be.

use std::fs;

use reservo_core::{ErrorKind, Store};
use rusqlite::Connection;

use crate::world::World;

/// A world whose database holds one booking and is closed.
fn closed() -> World {
    let mut world = World::on_sqlite();
    world.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    world.store = Store::sqlite(world.database());
    world
}

#[track_caller]
fn check_refused_untouched(world: &World, cause: &str) {
    let before = fs::read(world.database()).unwrap();
    let error = world.book("Focus", "2027-01-21 10:00", 1.0).unwrap_err();
    let message = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Storage);
    assert!(
        message.contains(world.database().to_str().unwrap()) && message.contains(cause),
        "{message}"
    );
    assert!(fs::read(world.database()).unwrap() == before);
}

#[test]
fn a_damaged_database_is_named_and_left_alone() {
    let world = closed();
    let whole = fs::read(world.database()).unwrap();
    let scribbled = [&whole[..4096], &vec![0xAB; whole.len() - 4096][..]].concat();
    for bytes in [&b"x"[..], "my notes\n".repeat(1000).as_bytes(), &whole[..5000], &scribbled] {
        fs::write(world.database(), bytes).unwrap();
        check_refused_untouched(&world, "is damaged");
    }
    fs::write(world.database(), whole).unwrap();
    world.book("Focus", "2027-01-21 10:00", 1.0).unwrap();
}

#[test]
fn a_newer_database_is_refused_even_if_it_was_open_already() {
    let world = closed();
    Connection::open(world.database()).unwrap().pragma_update(None, "user_version", 999).unwrap();
    check_refused_untouched(&world, "format version 999");

    let open = World::on_sqlite();
    open.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    Connection::open(open.database()).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(open.refusal("Focus", "2027-01-21 10:00", 1.0).contains("upgrade Reservo"));
}

#[test]
fn another_program_s_database_is_left_alone() {
    let world = World::on_sqlite();
    Connection::open(world.database()).unwrap().execute_batch("CREATE TABLE photos (id)").unwrap();
    check_refused_untouched(&world, "belongs to another program");
}

#[test]
fn a_read_only_database_says_so() {
    let world = closed();
    let mut permissions = fs::metadata(world.database()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(world.database(), permissions).unwrap();
    check_refused_untouched(&world, "is read-only");
}

#[test]
fn the_database_itself_refuses_an_overlap() {
    let world = closed();
    world.book("Focus", "2027-01-20 12:00", 1.0).unwrap();
    let outsider = Connection::open(world.database()).unwrap();
    let overlapping_copy = "
        CREATE TEMP TABLE copy AS SELECT * FROM bookings LIMIT 1;
        UPDATE copy SET id = 'x', starts = starts + 1800";
    outsider.execute_batch(overlapping_copy).unwrap();
    for statement in
        ["INSERT INTO bookings SELECT * FROM copy", "UPDATE bookings SET ends = ends + 3601"]
    {
        assert!(
            outsider.execute(statement, []).unwrap_err().to_string().contains("already booked"),
            "{statement}"
        );
    }
}
