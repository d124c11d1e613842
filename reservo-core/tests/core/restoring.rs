//! Putting a backup in place, and copies that are interrupted.

use std::{
    fs,
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use reservo_core::Store;

use crate::world::{NOW, World};

fn files_beside(world: &World) -> Vec<String> {
    let folder = fs::read_dir(world.database().parent().unwrap()).unwrap();
    let mut names: Vec<_> =
        folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_restore_waits_for_the_database_to_be_free_and_keeps_the_old_one() {
    let mut world = World::on_sqlite();
    let backup = world.database().with_file_name("backup.db");
    let first = world.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    world.store.back_up(&backup).unwrap();
    let second = world.book("Focus", "2027-01-20 11:00", 1.0).unwrap();

    let restore = |database| Store::sqlite(database).restore(&backup);
    assert!(restore(world.database()).unwrap_err().to_string().contains("is in use"));
    let other_program = rusqlite::Connection::open(world.database()).unwrap();
    other_program.execute_batch("CREATE TEMP TABLE seen AS SELECT id FROM bookings").unwrap();
    world.store = Store::sqlite(world.database());
    assert!(restore(world.database()).unwrap_err().to_string().contains("is in use"));
    drop(other_program);

    let replaced = restore(world.database()).unwrap().replaced.unwrap();
    assert_eq!(files_beside(&world), ["backup.db", "reservo.db", "reservo.db.before-restore-1"]);
    assert_eq!(world.at(NOW).booking(&first.id).unwrap(), first);
    world.at(NOW).booking(&second.id).unwrap_err();
    world.store = Store::sqlite(replaced);
    assert_eq!(world.at(NOW).booking(&second.id).unwrap(), second);
}

#[test]
fn a_backup_of_an_earlier_format_is_restored_and_left_as_it_is() {
    let backup = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/3/sqlite.db");
    let before = fs::read(&backup).unwrap();
    let world = World::new();
    assert_eq!(world.store.restore(&backup).unwrap().copied.bookings, 5);
    assert_eq!(world.at(NOW).members().unwrap().len(), 2);
    assert!(fs::read(&backup).unwrap() == before);
}

#[test]
fn what_is_no_backup_restores_nothing_and_a_damaged_database_can_be_restored() {
    let world = World::on_sqlite();
    fs::write(world.database(), "damaged ".repeat(100)).unwrap();
    let other = World::on_sqlite();
    for contents in [None, Some(""), Some("my notes")] {
        if let Some(text) = contents {
            fs::write(other.database(), text).unwrap();
        }
        let refusal = world.store.restore(&other.database()).unwrap_err().to_string();
        assert!(refusal.contains(other.database().to_str().unwrap()), "{refusal}");
        assert_eq!(files_beside(&world), ["reservo.db"]);
    }
    fs::remove_file(other.database()).unwrap();
    other.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    assert_eq!(world.store.restore(&other.database()).unwrap().copied.bookings, 1);
}

#[test]
fn an_interrupted_backup_or_move_leaves_nothing_and_the_venue_where_it_was() {
    let mut world = World::on_sqlite();
    world.book("Focus", "2027-01-20 10:00", 1.0).unwrap();
    world.store = Store::sqlite(world.database()).interrupted_by(Arc::new(AtomicBool::new(true)));
    let target = world.database().with_file_name("copy.db");
    for refusal in [world.store.back_up(&target), world.store.move_to(&Store::sqlite(&target))] {
        assert!(refusal.unwrap_err().to_string().contains("interrupted"));
    }
    world.book("Focus", "2027-01-20 11:00", 1.0).unwrap();
    world.store.close();
    assert_eq!(files_beside(&world), ["reservo.db"]);
}
